package score_test

import (
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

const fourWays = "Which way is the door: to my left, to my right, in front of me or behind me?"

func asking(question, truth string, choices ...string) record.Probe {
	return record.Probe{ID: "q", Group: "q", Kind: record.QA, Role: record.Original, Question: question, Answers: []string{truth}, Choices: choices}
}

func scoreOne(t *testing.T, p record.Probe, said string) (score.Item, score.Reading) {
	t.Helper()
	result, err := score.Score([]record.Probe{p}, []record.Answer{{ID: p.ID, Answer: said}}, score.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Items()[0], result.Reading
}

func TestRivalAnswersAreNoAnswer(t *testing.T) {
	length := asking("How wide is the bed?", "1.5")
	length.Form, length.Unit = record.NumberForm, "m"
	ways := "@ or #|@/#|@? #?|@; #|@ (or #)|@ vs #|@\n#|@, possibly #|@, but it could be #.|@, otherwise #|The answer is @ or #.|Answer: @/#"
	for _, c := range []struct {
		probe        record.Probe
		right, wrong string
		exclusive    bool // so that a plain list of them is a hedge too
	}{
		{asking("Is there a bed?", "no"), "no", "yes", true},
		{asking(fourWays, "left"), "left", "front", true},
		{asking("Of the bed and the sink, which is closer to the door?", "bed"), "bed", "sink", true},
		{asking("How many beds are there?", "2"), "2", "3", true},
		{length, "1.5", "4", true},
		{asking("Which?", "desk", "bed", "desk"), "B", "A", true},
		{asking("Which?", "desk", "bed", "desk"), "desk", "bed", true},
		{asking("What is under the window?", "bed"), "bed", "box", false},
		{asking("What color is the bed?", "red"), "red", "blue", false},
	} {
		all := ways
		if c.exclusive {
			all += "|@ #|@, #|@ and #|@ as well as #|Answer: @, #"
		}
		for way := range strings.SplitSeq(all, "|") {
			for _, said := range []string{strings.NewReplacer("@", c.right, "#", c.wrong).Replace(way), strings.NewReplacer("#", c.right, "@", c.wrong).Replace(way)} {
				if it, reading := scoreOne(t, c.probe, said); it.Credit != 0 || reading.NoAnswer != 1 {
					t.Errorf("%s %q: read %q, which earns %v", c.probe.Question, said, it.Answer, it.Credit)
				}
			}
		}
	}
}

func TestWordingsOfOneAnswer(t *testing.T) {
	const leftOrRight = "If you stand at the lamp and face the sink, is the bed to your left or right?"
	for _, c := range []struct {
		probe        record.Probe
		right, wrong string
	}{
		{asking("What color is the rug?", "black and white"), "black and white|It is black and white.|white/black", "black or white"},
		{asking("What is by the sink?", "washer/dryer"), "washer/dryer|It is a washer/dryer.|Answer: washer / dryer|washer and dryer", "washer/bed"},
		{asking("What is by the sink?", "chair"), "chair (office chair)|a brown/black chair|desk chair|Chair. It is by the desk.", "chair & bed"},
		{asking("Is there a bed?", "no"), "No (based on the scan).|My best guess is no.|I was unable to find a bed.|Yes or no? No.", "not no|It is not no.|I am unable to see."},
		{asking("Is there a bed?", "yes"), "Yes, not no.|Yes. No other room has one.|At first I thought no, but on closer inspection it is yes.", "It is yes or no."},
		{asking("Near the door, is there a bed?", "yes"), "The bed is right next to the door.|There is a bed by the door.", "The bed is far from the door."},
		{asking("Is there a bed close to the door?", "no"), "The bed is far from the door.|There is a bed, but it is not near the door.", "The bed is not far from the door."},
		{asking(fourWays, "left"), "It is to your left.|left, not right|Not right, but left.|All right, it is on the left-hand side, right next to the wall.|" +
			"The sink is behind you, and the door is to your left.|You are in front of the toilet, so the door is on your left.|Left - I can tell from the layout.|" +
			"With your back to the wall, it is to your left, behind the rug.",
			"It is not to your left.|The sink is to your left.|to your left, in front of you|The door is to your left. The door is behind you.|" + fourWays},
		{asking(fourWays, "behind"), "It is behind you, slightly to the left.|It is at your back.", "front, back, left, right"},
		{asking(leftOrRight, "left", "right", "left"), "If you stand at the lamp, you will have the bed on your left.|B seems right.|It is to your left, right next to the wall.", "A seems right.|A. right\nB. left"},
		{asking("Which is closer, the door or the shower door?", "shower door"), "shower door|The shower door is closer.", "the door or the shower door"},
		{asking("Of the bed and the sink, which is closer to the door?", "sink"), "Between the bed and the sink, the sink is closer.|The bed is farther.", "50% sink, 50% bed"},
		{asking("How many beds are there?", "2"), "Counting them one by one, I get 2.|Two (2).|2, not 3", "It is not 2."},
		{asking("How far is the bed?", "0.5 m", "2 m", "0.5 m", "1 m"), "About 50 cm.|0.5m|It is roughly 0.52 meters.|The closest option is B.", "About 0.75 m.|50 cm or 1 m"},
	} {
		for replies, want := range map[string]float64{c.right: 1, c.wrong: 0} {
			for said := range strings.SplitSeq(replies, "|") {
				if it, reading := scoreOne(t, c.probe, said); it.Credit != want || want == 1 && reading.NoAnswer > 0 {
					t.Errorf("%s %q: read %q, which earns %v, want %v", c.probe.Question, said, it.Answer, it.Credit, want)
				}
			}
		}
	}
}

func suiteInWords(t testing.TB, name string, word func(record.Probe) string) ([]record.Probe, []record.Answer) {
	t.Helper()
	set, err := probes.Suite(name, probes.SuiteOptions{})
	if err != nil {
		t.Fatal(err)
	}
	answers := make([]record.Answer, len(set.Probes))
	for i, p := range set.Probes {
		answers[i] = record.Answer{ID: p.ID, Answer: word(p)}
	}
	return set.Probes, answers
}

func TestATalkativeOracleHasFullSight(t *testing.T) {
	for _, wording := range []string{"It is @.", "? @.", "@ - I can tell from the layout."} {
		asked, answers := suiteInWords(t, probes.QuickSuite, func(p record.Probe) string {
			return strings.NewReplacer("@", p.Answers[0], "?", p.Question).Replace(wording)
		})
		result, err := score.Score(asked, answers, score.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if sight := result.Metrics[score.Sight].Value; sight < 99.99 {
			t.Errorf("%q has a sight of %v", wording, sight)
		}
	}
}

func BenchmarkSentences(b *testing.B) {
	asked, answers := suiteInWords(b, probes.CoreSuite, func(p record.Probe) string { return "It is " + p.Answers[0] + "." })
	for b.Loop() {
		if _, err := score.Score(asked, answers, score.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
