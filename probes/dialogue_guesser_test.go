package probes_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A textCase is a yes-or-no turn as someone without the scene meets it.
type textCase struct {
	cues []string
	yes  bool
	turn int
}

// textCases describes each yes-or-no turn by its words and their pairs, the words of each earlier
// question, and which of its words those share. With told, the true answers to the earlier turns
// are given too, and turn 5 is left out: it follows from the truth of turns 1 and 3 by design.
func textCases(set []record.Probe, told bool) (cases []textCase) {
	for turns := range slices.Chunk(set, 5) {
		for i, p := range turns {
			if p.Answers[0] != "yes" && p.Answers[0] != "no" || told && i == 4 {
				continue
			}
			own, cues := cueWords(p.Question), []string{"any"}
			for k, w := range own {
				cues = append(cues, w)
				for _, earlier := range own[:k] {
					cues = append(cues, earlier+" "+w)
				}
			}
			for k, earlier := range turns[:i] {
				if cues = append(cues, echoCues(k, own, cueWords(earlier.Question))...); told {
					cues = append(cues, fmt.Sprint("answer ", k, earlier.Answers[0]))
				}
			}
			for _, cue := range cues {
				cues = append(cues, strconv.Itoa(i)+":"+cue)
			}
			cases = append(cases, textCase{cues, p.Answers[0] == "yes", p.Turn})
		}
	}
	return cases
}

var framingWords = strings.Fields("a an the is it and now look at take find consider there do can you see would say")

func cueWords(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.DeleteFunc(words, func(w string) bool { return slices.Contains(framingWords, w) })
}

// echoCues describes the words of turn k, and which of them a later question's own words repeat.
func echoCues(k int, own, earlier []string) (cues []string) {
	shared := 0
	for _, w := range earlier {
		if cues = append(cues, fmt.Sprint("said ", k, w)); slices.Contains(own, w) {
			shared++
			cues = append(cues, fmt.Sprint("again ", k, w), fmt.Sprint("again ", k, " at ", len(own)-slices.Index(own, w)))
		}
	}
	return append(cues, fmt.Sprint("shares ", k, shared))
}

// textAlone fits a logistic regression by AdaGrad, and returns its percentage right on the test cases.
func textAlone(t testing.TB, train, test []textCase) float64 {
	t.Helper()
	numbers := map[string]int{}
	number := func(c textCase) []int {
		return lists.Map(c.cues, func(cue string) int {
			n, known := numbers[cue]
			if !known {
				n = len(numbers)
				numbers[cue] = n
			}
			return n
		})
	}
	lessons, asked := lists.Map(train, number), lists.Map(test, number)
	weights, squares := make([]float64, len(numbers)), make([]float64, len(numbers))
	odds := func(cues []int) (sum float64) {
		for _, cue := range cues {
			sum += weights[cue]
		}
		return sum
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 4 {
		for _, i := range rng.Perm(len(train)) {
			miss := -1 / (1 + math.Exp(-odds(lessons[i])))
			if train[i].yes {
				miss++
			}
			for _, cue := range lessons[i] {
				squares[cue] += miss * miss
				weights[cue] += 0.05 * miss / math.Sqrt(1+squares[cue])
			}
		}
	}
	var right, all [6]float64 // by turn; 0 is all turns
	for i, c := range test {
		for _, at := range []int{0, c.turn} {
			if all[at]++; odds(asked[i]) > 0 == c.yes {
				right[at]++
			}
		}
	}
	t.Logf("%.1f%% right: %v of %v, in all and by turn", 100*right[0]/all[0], right, all)
	return 100 * right[0] / all[0]
}

func drawDialogues(t testing.TB, scenes []scene.Scene, controls float64) []record.Probe {
	t.Helper()
	set, err := probes.Dialogue(&scene.Dataset{Scenes: scenes}, probes.DialogueOptions{Controls: controls})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d dialogues from %d scenes", len(set.Probes)/5, len(scenes))
	return set.Probes
}

// checkTextAlone draws dialogues from two sets of scenes, and tests each after training on the other. So few give a
// noisy figure, and the limit is a loose regression ceiling. The paper's design, in which a turn's place
// gives its answer away, shows that the learner can learn.
func checkTextAlone(t *testing.T, a, b []scene.Scene) {
	t.Helper()
	const limit = 58
	for controls, guessable := range map[float64]bool{0.5: false, 0: true} {
		x, y := textCases(drawDialogues(t, a, controls), false), textCases(drawDialogues(t, b, controls), false)
		got := (textAlone(t, x, y)*float64(len(y)) + textAlone(t, y, x)*float64(len(x))) / float64(len(x)+len(y))
		if t.Logf("controls %g: %.1f", controls, got); got > limit != guessable {
			t.Errorf("with controls %g, text alone gets %.1f", controls, got)
		}
	}
}

func TestTextAloneGainsLittleOnDialogues(t *testing.T) {
	_, train, _ := scanNetSplits(t)
	checkTextAlone(t, train[:100], train[len(train)-100:])
}

// BenchmarkTextAlone reports what text alone earns on ScanNet val, after training on the train split.
func BenchmarkTextAlone(b *testing.B) {
	_, trainScenes, valScenes := scanNetSplits(b)
	for b.Loop() {
		train, val := drawDialogues(b, trainScenes, 0.5), drawDialogues(b, valScenes, 0.5)
		b.ReportMetric(textAlone(b, textCases(train, false), textCases(val, false)), "%right")
		b.ReportMetric(textAlone(b, textCases(train, true), textCases(val, true)), "%right-if-told")
	}
}

func TestTextAloneGainsLittleOnPictureDialogues(t *testing.T) {
	d, err := dataset.Load([]string{testenv.Data(t, "gqa/sceneGraphs_100.json")}, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var halves [2][]scene.Scene
	for i, s := range d.Scenes {
		halves[i%2] = append(halves[i%2], s)
	}
	checkTextAlone(t, halves[0], halves[1])
}
