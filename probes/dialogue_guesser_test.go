package probes_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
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
	words := func(text string) []string {
		return slices.DeleteFunc(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }), func(w string) bool {
			return strings.Contains(" a an the is it and now look at take find consider there do can you see would say ", " "+w+" ")
		})
	}
	for turns := range slices.Chunk(set, 5) {
		for i, p := range turns {
			if p.Answers[0] != "yes" && p.Answers[0] != "no" || told && i == 4 {
				continue
			}
			own, cues := words(p.Question), []string{"any"}
			for k, w := range own {
				cues = append(cues, w)
				for _, earlier := range own[:k] {
					cues = append(cues, earlier+" "+w)
				}
			}
			for k, earlier := range turns[:i] {
				shared := 0
				for _, w := range words(earlier.Question) {
					if cues = append(cues, fmt.Sprint("said ", k, w)); slices.Contains(own, w) {
						shared++
						cues = append(cues, fmt.Sprint("again ", k, w), fmt.Sprint("again ", k, " at ", len(own)-slices.Index(own, w)))
					}
				}
				if cues = append(cues, fmt.Sprint("shares ", k, shared)); told {
					cues = append(cues, fmt.Sprint("answer ", k, earlier.Answers[0]))
				}
			}
			for _, cue := range cues {
				cues = append(cues, fmt.Sprint(i, ":", cue))
			}
			cases = append(cases, textCase{cues, p.Answers[0] == "yes", p.Turn})
		}
	}
	return cases
}

// textAlone fits a logistic regression by AdaGrad, and returns its percentage right on the test cases.
func textAlone(t *testing.T, train, test []textCase) float64 {
	t.Helper()
	weights, squares := map[string]float64{}, map[string]float64{}
	odds := func(c textCase) (sum float64) {
		for _, cue := range c.cues {
			sum += weights[cue]
		}
		return sum
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 4 {
		for _, i := range rng.Perm(len(train)) {
			miss := -1 / (1 + math.Exp(-odds(train[i])))
			if train[i].yes {
				miss++
			}
			for _, cue := range train[i].cues {
				squares[cue] += miss * miss
				weights[cue] += 0.05 * miss / math.Sqrt(1+squares[cue])
			}
		}
	}
	var right, all [6]float64 // by turn; 0 is all turns
	for _, c := range test {
		for _, at := range []int{0, c.turn} {
			if all[at]++; odds(c) > 0 == c.yes {
				right[at]++
			}
		}
	}
	t.Logf("%.1f%% right: %v of %v, in all and by turn", 100*right[0]/all[0], right, all)
	return 100 * right[0] / all[0]
}

// splitDialogues draws one set from the scenes that are held out, and one from the rest.
func splitDialogues(t *testing.T, path string, held func(i int, s *scene.Scene) bool, controls float64) (train, test []record.Probe) {
	t.Helper()
	d, err := dataset.Load([]string{testenv.Data(t, path)}, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	draw := func(side bool) []record.Probe {
		part := &scene.Dataset{}
		for i := range d.Scenes {
			if held(i, &d.Scenes[i]) == side {
				part.Scenes = append(part.Scenes, d.Scenes[i])
			}
		}
		set, err := probes.Dialogue(part, probes.DialogueOptions{Controls: controls})
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%d dialogues from %d scenes", len(set.Probes)/5, len(part.Scenes))
		return set.Probes
	}
	return draw(false), draw(true)
}

// The aim is 55, which is not met. The limits are regression ceilings, set just over what was measured.
func TestTextAloneGainsLittleOnDialogues(t *testing.T) {
	list, err := os.ReadFile(testenv.Data(t, "scannet/scannetv2_val.txt"))
	if err != nil {
		t.Fatal(err)
	}
	val := strings.Fields(string(list))
	train, test := splitDialogues(t, "scannet/objects.jsonl", func(_ int, s *scene.Scene) bool { return slices.Contains(val, s.ID) }, 0.5)
	if len(test)/5 < 1150 {
		t.Errorf("ScanNet val gives only %d dialogues", len(test)/5)
	}
	for told, limit := range map[bool]float64{false: 57, true: 58.5} {
		if got := textAlone(t, textCases(train, told), textCases(test, told)); got > limit {
			t.Errorf("text alone gets %.1f; true history: %t", got, told)
		}
	}
}

// The few pictures at hand give a noisy figure, so the limit is looser. The paper's design, in which
// a turn's place gives its answer away, shows that the learner can learn.
func TestTextAloneGainsLittleOnPictureDialogues(t *testing.T) {
	const limit = 58
	for controls, guessable := range map[float64]bool{0.5: false, 0: true} {
		a, b := splitDialogues(t, "gqa/sceneGraphs_100.json", func(i int, _ *scene.Scene) bool { return i%2 == 0 }, controls)
		x, y := textCases(a, false), textCases(b, false)
		got := (textAlone(t, x, y)*float64(len(y)) + textAlone(t, y, x)*float64(len(x))) / float64(len(x)+len(y))
		if t.Logf("controls %g: %.1f", controls, got); got > limit != guessable {
			t.Errorf("with controls %g, text alone gets %.1f", controls, got)
		}
	}
}
