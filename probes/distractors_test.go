package probes_test

import (
	"math"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestDrawnOptionsOfScanQAResistGuessing(t *testing.T) {
	read := func(name string) []record.Probe {
		q, err := benchmark.ReadQuestions(testenv.Data(t, name))
		if err != nil {
			t.Fatal(err)
		}
		return q.Probes
	}
	val, train := read("scanqa/ScanQA_v1.0_val.json"), read("scanqa/ScanQA_train_first3001.json")
	d := realdata.ScanNet(t, "")
	set, err := probes.Choices(val, probes.ChoicesOptions{Scenes: d, Orders: probes.RotatedOrders})
	asked := slices.DeleteFunc(set.Probes, func(p record.Probe) bool { return p.Role != record.Original })
	if err != nil || len(asked) < 650 { // a regression floor
		t.Fatal(len(asked), err)
	}
	highest := func(score func(p record.Probe, option string) int) []string {
		return lists.Map(asked, func(p record.Probe) string {
			return slices.MaxFunc(p.Choices, func(a, b string) int { return score(p, a) - score(p, b) })
		})
	}
	blind, lexicon := model.NewBlind(train), scene.DefaultLexicon()
	for name, guesses := range map[string][]string{
		"blind":           lists.Map(asked, func(p record.Probe) string { return blind.Guess(p.Question, p.Choices) }),
		"trained":         guess.Blind(asked, train),
		"cross-validated": guess.Blind(asked, nil),
		"longest":         highest(func(_ record.Probe, option string) int { return len(option) }),
		"in the room": highest(func(p record.Probe, option string) (n int) {
			for _, o := range d.Scene(p.SceneID).Objects {
				if lexicon.Name(o.Label) == option {
					n = 1
				}
			}
			return n
		}),
	} {
		var accuracy float64
		for i, p := range asked {
			if guesses[i] == p.Answers[0] {
				accuracy += 100 / float64(len(asked))
			}
		}
		if t.Logf("%s: %.1f of %d", name, accuracy, len(asked)); math.Abs(accuracy-25) > 5 {
			t.Errorf("%s is over 5 points from chance", name)
		}
	}
}
