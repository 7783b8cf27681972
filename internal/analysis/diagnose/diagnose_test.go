package diagnose

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

func madeScenes(scenes ...[]string) *scene.Dataset {
	d := &scene.Dataset{}
	for i, labels := range scenes {
		s := scene.Scene{ID: fmt.Sprintf("s%02d", i)}
		for id, label := range labels {
			s.Objects = append(s.Objects, scene.Object{ID: id, Label: label})
		}
		d.Scenes = append(d.Scenes, s)
	}
	return d
}

func TestCases(t *testing.T) {
	d := madeScenes([]string{"toilet", "sink"}, []string{"bed"}, []string{"toilet"}, []string{"sofa"})
	d.Splits = map[string][]string{"train": {"s00", "s01", "elsewhere"}}
	r := run(t, []score.Item{
		asked("s02", "sink", "no", "yes"), asked("s03", "sinks", "no", "no"), asked("s00", "sink", "yes", "yes"),
		asked("s03", "couch", "no", "yes"), asked("s01", "sink", "no", ""), asked("s99", "sink", "no", "yes"),
		asked("s01", "zebra", "no", "yes"), described("s01", "There is a bed and a sink. There is no toilet."),
	}, d)
	want := Counts{Descriptions: 1, Questions: 7, Cases: 5, Hallucinated: 2, Rooms: 3, Contradicted: 1, Unparsed: 1, NoScene: 1, NoClass: 1}
	if r.Counts != want || r.Verdict != TooLittleData || r.Priors != "train" || r.PriorScenes != 2 {
		t.Errorf("got %+v", r)
	}
	if c := r.Classes[0]; c.Label != "sink" || c.Frequency != 0.5 || c.N != 3 || c.Hallucinated != 2 {
		t.Errorf("got %+v", c)
	}
	if _, err := json.Marshal(r); err != nil {
		t.Error(err)
	}
	if _, err := Run(nil, d, Options{}); !errors.Is(err, ErrNothing) {
		t.Errorf("no items: %v", err)
	}
}

func TestPairs(t *testing.T) {
	var scenes [][]string
	var items []score.Item
	for i := range 20 {
		labels := [][]string{{"toilet", "sink"}, {"toilet"}, {"bed"}, {"bed"}}[i%4]
		scenes = append(scenes, labels)
		if len(labels) == 1 {
			items = append(items, asked(fmt.Sprintf("s%02d", i), "sink", "no", map[bool]string{true: "yes", false: "no"}[i%4 == 1 || i == 2]))
		}
	}
	want := []Pair{{A: "toilet", B: "sink", Conditional: 0.5, Lift: 2, N: 5, Hallucinated: 5, Rate: 1, NWithout: 10, RateWithout: 0.1, Excess: 4.5}}
	if got := run(t, items, madeScenes(scenes...)).Pairs; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestCompanionIsNotListedBesideItsKind(t *testing.T) {
	var scenes [][]string
	var items []score.Item
	for i := range 20 {
		scenes = append(scenes, [][]string{{"office chair", "monitor"}, {"office chair"}, {"bed"}, {"bed"}}[i%4])
		if i%4 > 0 {
			items = append(items, asked(fmt.Sprintf("s%02d", i), "monitor", "no", []string{"", "yes", "no", "no"}[i%4]))
		}
	}
	scenes = append(scenes, []string{"chair"}) // which makes it an annotated class
	if got := run(t, items, madeScenes(scenes...)).Pairs; len(got) != 1 || got[0].A != "office chair" {
		t.Errorf("got %+v", got)
	}
}

// A model that always gives a class's commonest color scores as well as that color is common.
func TestGuesserFollowsTopK(t *testing.T) {
	classes := []string{"bed", "chair", "door", "lamp", "sink", "table", "towel"}
	var training []record.Probe
	var items []score.Item
	for i, class := range classes {
		for j := range 20 {
			answer, rouge := "white", 100.0
			if j < 2*i {
				answer, rouge = []string{"red", "blue"}[j%2], 0
			}
			p := record.Probe{Question: "What color is the " + class + "?", Answers: []string{answer}, Tags: map[string]string{record.TypeTag: "color"}}
			training, items = append(training, p), append(items, score.Item{Probe: &p, Metrics: map[string]float64{"rouge_l": rouge}})
		}
	}
	r, err := Run(items, madeScenes(classes), Options{Training: training, TopK: 1})
	if err != nil {
		t.Fatal(err)
	}
	if want := (Attribute{"chair", "color", 0.9, 20, 20, 0.9, true}); r.Attributes[1] != want || !r.Correlations.TopK["color"].shown() {
		t.Errorf("got %+v", r)
	}
}

func TestSlopeIsLeastSquares(t *testing.T) {
	const n, groups = 200, 4
	r, strata := seeded.Rand(1, "slope"), make([][]chance, groups)
	design, y := mat.NewDense(n, 1+2*groups, nil), mat.NewVecDense(n, nil)
	for i := range n {
		c, g := chance{class: r.IntN(12), cue: r.Float64(), scan: &scan{room: fmt.Sprint(i % 20)}}, r.IntN(groups)
		if c.claimed = r.Float64() < c.cue; c.claimed {
			y.SetVec(i, 1)
		}
		design.Set(i, 0, c.cue)
		design.Set(i, 1+2*g, 1)
		design.Set(i, 2+2*g, float64(c.class))
		strata[g] = append(strata[g], c)
	}
	var want mat.VecDense
	if err := want.SolveVec(design, y); err != nil {
		t.Fatal(err)
	}
	s := fit(strata, func(c chance) float64 { return c.cue }, func(c chance) float64 { return float64(c.class) })
	if got := s.estimate(func(c chance) string { return c.scan.room }); math.Abs(got.Value-want.AtVec(0)) > 1e-9 || got.N != 20 {
		t.Errorf("got %+v, want %v", got, want.AtVec(0))
	}
}
