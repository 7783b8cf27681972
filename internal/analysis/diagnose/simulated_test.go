package diagnose

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// world is what the simulated models know. They count for themselves, by exact class, and not as
// the diagnosis does.
type world struct {
	d       *scene.Dataset
	classes []string // all that they speak of: those in at least 2% of the training scans
	holds   map[string][]string
	p       map[[2]string]float64 // P(A and B) in training
}

func newWorld(d *scene.Dataset) *world {
	w, lexicon := &world{d: d, holds: map[string][]string{}, p: map[[2]string]float64{}}, scene.DefaultLexicon()
	for _, s := range d.Scenes {
		for _, o := range s.Objects {
			if class := lexicon.Class(o.Label); lexicon.Nameable(class) && !slices.Contains(w.holds[s.ID], class) {
				w.holds[s.ID] = append(w.holds[s.ID], class)
			}
		}
	}
	for _, id := range d.Splits["train"] {
		for _, a := range w.holds[id] {
			for _, b := range w.holds[id] {
				w.p[[2]string{a, b}] += 1 / float64(len(d.Splits["train"]))
			}
		}
	}
	for pair, p := range w.p {
		if pair[0] == pair[1] && p >= 0.02 {
			w.classes = append(w.classes, pair[0])
		}
	}
	slices.Sort(w.classes)
	return w
}

// A habit gives the chance that a model claims class b of a scan that lacks it.
type habit func(w *world, id, b string) float64

func byFrequency(w *world, _, b string) float64 { return 0.8 * w.p[[2]string{b, b}] }

// byCompanion claims b only beside a class that makes it at least twice as likely, and likely.
func byCompanion(w *world, id, b string) float64 {
	for _, a := range w.holds[id] {
		pa := w.p[[2]string{a, a}]
		if given := w.p[[2]string{a, b}] / pa; pa >= 0.02 && given >= 0.3 && given >= 2*w.p[[2]string{b, b}] {
			return 0.6
		}
	}
	return 0
}

func atRandom(*world, string, string) float64 { return 0.1 }

// items has the model describe each validation scan, or answer on some of the classes it lacks.
func (w *world) items(h habit, kind record.Kind, seed uint64) []score.Item {
	var items []score.Item
	r := seeded.Rand(seed, "simulated", string(kind))
	for _, id := range w.d.Splits["val"] {
		var named []string
		for _, b := range w.classes {
			if slices.Contains(w.holds[id], b) {
				named = append(named, b)
				continue
			}
			answer := "no"
			if r.Float64() < h(w, id, b) {
				answer, named = "yes", append(named, b)
			}
			if kind == record.Exist && r.IntN(len(w.classes)) < 20 {
				items = append(items, asked(id, b, "no", answer))
			}
		}
		if kind == record.Describe {
			items = append(items, described(id, "The room has a "+strings.Join(named, ", a ")+"."))
		}
	}
	return items
}

func asked(id, class, label, answer string) score.Item {
	p := &record.Probe{Kind: record.Exist, SceneID: id, Answers: []string{label}, Tags: map[string]string{record.ClassTag: class}}
	return score.Item{Probe: p, Reply: answer, Answer: answer}
}

func described(id, text string) score.Item {
	return score.Item{Probe: &record.Probe{Kind: record.Describe, SceneID: id}, Reply: text, Answer: text}
}

func generated(train, val int) *scene.Dataset {
	d := &scene.Dataset{Splits: map[string][]string{}}
	for i, room := range rooms.Generate(1, train+val) {
		split := "train"
		if i >= train {
			split = "val"
		}
		d.Scenes, d.Splits[split] = append(d.Scenes, room.Scene()), append(d.Splits[split], room.ID)
	}
	d.Sort()
	return d
}

var seeds = flag.Int("seeds", 4, "how many times to run each simulated model")

// checkSimulated wants each model diagnosed as what it is. An interval misses 5% of the time, so a
// quarter of the seeds may also show, or leave open, a bias that is not there; none may miss the one that is.
func checkSimulated(t *testing.T, d *scene.Dataset) {
	w := newWorld(d)
	for want, h := range map[Verdict]habit{Frequency: byFrequency, Cooccurrence: byCompanion, Neither: atRandom} {
		for _, kind := range []record.Kind{record.Describe, record.Exist} {
			t.Run(fmt.Sprint(want, "/", kind), func(t *testing.T) {
				t.Parallel()
				got := map[Verdict]int{}
				for seed := range uint64(*seeds) {
					got[run(t, w.items(h, kind, seed), d).Verdict]++
				}
				t.Log(got)
				if 4*got[want] < 3**seeds || want != Neither && got[want]+got[Both] < *seeds {
					t.Errorf("verdicts %v, want %q", got, want)
				}
			})
		}
	}
}

func run(t *testing.T, items []score.Item, d *scene.Dataset) *Result {
	t.Helper()
	r, err := Run(items, d, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSimulatedModelsInGeneratedRooms(t *testing.T) { checkSimulated(t, generated(200, 150)) }

func TestSimulatedModelsInRealRooms(t *testing.T) { checkSimulated(t, realdata.ScanNet(t, "")) }
