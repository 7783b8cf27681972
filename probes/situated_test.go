package probes_test

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/generate/situated"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// The checker reads a probe's words and searches the boxes. It shares only the lexicon with the generator.
var (
	askedAbout  = regexp.MustCompile(`is the (.+?)(?: from me)?:`)
	standsAt    = regexp.MustCompile(`^I am standing (?:(?:next to|beside) the (.+?)|\w+ between the (.+?) and the (.+?)|(?:right|a step) in front of the (.+?)|.* of the (room)),`)
	facedThing  = regexp.MustCompile(`, (?:with|and) the (.+?)(?: is)? directly `)
	facedSide   = regexp.MustCompile(`, .*\b(front|facing|left|behind|back|right)\b`)
	sideDegrees = map[string]float64{"front": 0, "facing": 0, "left": 90, "behind": 180, "back": 180, "right": 270}
)

func bearers(s *scene.Scene, name string) (found []*scene.Object) {
	for i := range s.Objects {
		if scene.DefaultLexicon().IsA(s.Objects[i].Label, name) {
			found = append(found, &s.Objects[i])
		}
	}
	return found
}

func walkTo(o *scene.Object, x, y float64) float64 {
	return math.Hypot(max(0, o.Min[0]-x, x-o.Max[0]), max(0, o.Min[1]-y, y-o.Max[1]))
}

// meantBy returns what "the" and the words pick out for someone at (x, y), or nil.
func meantBy(s *scene.Scene, words string, x, y float64) *scene.Object {
	name, nearest := words, len(words) > 8 && words[:8] == "nearest "
	if nearest {
		name = words[8:]
	}
	found := bearers(s, name)
	if len(found) == 0 || len(found) > 1 && !nearest {
		return nil
	}
	return lo.MinBy(found, func(a, b *scene.Object) bool { return walkTo(a, x, y) < walkTo(b, x, y) })
}

func degreesTo(o *scene.Object, x, y float64) float64 {
	return math.Atan2((o.Min[1]+o.Max[1])/2-y, (o.Min[0]+o.Max[0])/2-x) * 180 / math.Pi
}

func strays(o *scene.Object, x, y, from float64) float64 {
	if o == nil {
		return 180
	}
	return math.Acos(math.Cos((degreesTo(o, x, y)-from)*math.Pi/180)) * 180 / math.Pi
}

// checkAnswer confirms the answer from the stored viewpoint, with 15° to spare.
func checkAnswer(s *scene.Scene, p *record.Probe) error {
	x, y := p.Viewpoint.Position[0], p.Viewpoint.Position[1]
	if off := strays(meantBy(s, askedAbout.FindStringSubmatch(p.Question)[1], x, y), x, y, p.Viewpoint.Heading+sideDegrees[p.Answers[0]]); off > 30.01 {
		return fmt.Errorf("the object is %.0f° from the answer", off)
	}
	return nil
}

// checkWords confirms that the viewpoint is on free floor, and is what the words say.
func checkWords(s *scene.Scene, p *record.Probe) error {
	x, y, z := p.Viewpoint.Position[0], p.Viewpoint.Position[1], p.Viewpoint.Position[2]
	for i := range s.Objects {
		if o := &s.Objects[i]; o.Max[2] > z+0.16 && o.Min[2] < z+1.79 && walkTo(o, x, y) < 0.24 && o.Min != o.Max && !scene.DefaultLexicon().IsA(o.Label, "floor") && !scene.DefaultLexicon().IsA(o.Label, "ceiling") {
			return fmt.Errorf("the %s is in the way", o.Label)
		}
	}
	away := func(name string) float64 {
		if o := meantBy(s, name, x, y); o != nil {
			return walkTo(o, x, y)
		}
		return math.NaN()
	}
	at := standsAt.FindStringSubmatch(p.Context)
	faced, placed := at[4], false
	switch {
	case at[1] != "":
		placed = away(at[1]) <= 0.61
	case at[2] != "":
		placed = math.Abs(away(at[2])-away(at[3])) < 0.05
	case at[4] != "":
		placed = away(at[4]) < 1
	default:
		placed = slices.ContainsFunc(bearers(s, "floor"), func(o *scene.Object) bool { return math.Hypot(o.Center()[0]-x, o.Center()[1]-y) < 0.02 })
	}
	if !placed {
		return fmt.Errorf("the viewpoint is not where the words say")
	}
	if faced == "" {
		faced = facedThing.FindStringSubmatch(p.Context)[1]
	}
	if off := strays(meantBy(s, faced, x, y), x, y, p.Viewpoint.Heading+sideDegrees[facedSide.FindStringSubmatch(p.Context)[1]]); off > 2 {
		return fmt.Errorf("the %s is %.0f° from where the words put it", faced, off)
	}
	if target := askedAbout.FindStringSubmatch(p.Question)[1]; meantBy(s, target, x, y) == meantBy(s, faced, x, y) {
		return fmt.Errorf("the words give the answer away")
	}
	return nil
}

// scoreReplies scores a model that is a function of the probe.
func scoreReplies(t *testing.T, set []record.Probe, reply func(*record.Probe) string) score.Metrics {
	t.Helper()
	answers := make([]record.Answer, len(set))
	for i := range set {
		answers[i] = record.Answer{ID: set[i].ID, Answer: reply(&set[i])}
	}
	r, err := score.Score(set, answers, score.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Metrics
}

func wantMetrics(t *testing.T, model string, got score.Metrics, want map[string]float64) {
	t.Helper()
	for key, value := range want {
		if m, ok := got[key]; !ok || math.Abs(m.Value-value) > 1e-6 {
			t.Errorf("%s: %s is %v (measured: %t), want %v", model, key, m.Value, ok, value)
		}
	}
}

func confirmSituated(t *testing.T, d *scene.Dataset, o probes.SituatedOptions, least int, checks ...func(*scene.Scene, *record.Probe) error) []record.Probe {
	t.Helper()
	set, err := probes.Situated(d, o)
	if t.Log(len(set.Probes)/4, "standpoints"); err != nil || len(set.Probes) < 4*least {
		t.Fatalf("want %d standpoints: %v %v", least, err, set.Skipped)
	}
	for four := range slices.Chunk(set.Probes, 4) {
		if len(lo.UniqBy(four, func(p record.Probe) string { return p.Answers[0] })) != 4 {
			t.Errorf("%s: two headings share an answer", four[0].ID)
		}
		for i := range four {
			p := &four[i]
			if p.Group != four[0].ID || p.Question != four[0].Question || p.Viewpoint.Position != four[0].Viewpoint.Position {
				t.Errorf("%s is not its group's question from its group's place", p.ID)
			}
			for _, check := range checks {
				if err := check(d.Scene(p.SceneID), p); err != nil {
					t.Fatalf("%s, %q: %v", p.SceneID, p.Prompt(), err)
				}
			}
		}
	}
	return set.Probes
}

func TestSituatedInGeneratedRooms(t *testing.T) {
	d, o := dialogueRooms(), probes.SituatedOptions{Seed: 3, Standpoints: 40}
	d.Scenes = d.Scenes[:25]
	set := confirmSituated(t, d, o, 36, checkAnswer, checkWords)
	if again, _ := probes.Situated(d, o); len(set) > 160 || !reflect.DeepEqual(set, again.Probes) {
		t.Errorf("%d probes, or others on a second run", len(set))
	}
	first := lo.KeyBy(set, func(p record.Probe) string { return p.ID })
	byPrompt := lo.KeyBy(set, func(p record.Probe) string { return p.Prompt() })
	wantMetrics(t, "oracle", scoreReplies(t, set, func(p *record.Probe) string { return p.Answers[0] }), map[string]float64{"turns_4": 100, "sight": 100})
	wantMetrics(t, "never turns", scoreReplies(t, set, func(p *record.Probe) string { return first[p.Group].Answers[0] }), map[string]float64{"turns_1": 100, "turns_2": 0, "turns_4": 0})
	wantMetrics(t, "names every side", scoreReplies(t, set, func(*record.Probe) string { return "front, behind, left or right" }), map[string]float64{"turns_4": 0})
	wantMetrics(t, "best constant", scoreReplies(t, set, func(p *record.Probe) string { return byPrompt[p.Prompt()].Answers[0] }), map[string]float64{"sight": 0})
}

func TestSituatedAndMeasureOnScanNetVal(t *testing.T) {
	_, _, val := scanNetSplits(t)
	d := &scene.Dataset{Scenes: val}
	t.Run("own standpoints", func(t *testing.T) {
		firsts := map[string]map[string]int{}
		for _, p := range confirmSituated(t, d, probes.SituatedOptions{}, 750, checkAnswer, checkWords) {
			if form := p.Tags[record.FormTag]; p.Role == record.Original {
				firsts[form] = lo.Assign(firsts[form], map[string]int{p.Answers[0]: firsts[form][p.Answers[0]] + 1})
			}
		}
		for form, counts := range firsts {
			if len(counts) < 3 || len(lo.Uniq(lo.Values(counts))) > 1 {
				t.Errorf("%s: the answers are not balanced: %v", form, counts)
			}
		}
	})
	t.Run("SQA3D's standpoints", func(t *testing.T) {
		q, err := benchmark.ReadQuestions(testenv.Data(t, "benchmarks/sqa3d/v1_balanced_questions_test_scannetv2.json"))
		if err != nil {
			t.Fatal(err)
		}
		confirmSituated(t, d, probes.SituatedOptions{Questions: q.Probes}, 100, checkAnswer)
		agree, all, rooms := 0, 0, map[string]*situated.Room{}
		for _, p := range lo.UniqBy(q.Probes, func(p record.Probe) string { return p.SceneID + p.Context }) {
			if rooms[p.SceneID] == nil {
				rooms[p.SceneID] = situated.NewRoom(d.Scene(p.SceneID), scene.DefaultLexicon())
			}
			yes, no := rooms[p.SceneID].Agreement(p.Context, relations.Standpoint{At: [2]float64(p.Viewpoint.Position[:2]), Heading: p.Viewpoint.Heading})
			agree, all = agree+yes, all+yes+no
		}
		if t.Logf("%d of %d phrases agree with the pose", agree, all); all < 200 || 100*agree < 95*all {
			t.Error("want 95% of at least 200")
		}
	})
	t.Run("measure", func(t *testing.T) { confirmMeasure(t, d, 1000) })
}

func TestSituatedAndMeasureRefuse(t *testing.T) {
	d := &scene.Dataset{Scenes: []scene.Scene{{ID: "part", Incomplete: true}, {ID: "empty"}, scanHolding("unplaced", "bed", "door")}}
	if _, err := probes.Situated(d, probes.SituatedOptions{Standpoints: -1}); err == nil {
		t.Error("a negative number of standpoints passed")
	}
	if _, err := probes.Measure(d, probes.MeasureOptions{Pairs: -1}); err == nil {
		t.Error("a negative number of pairs passed")
	}
	a, _ := probes.Situated(d, probes.SituatedOptions{})
	b, _ := probes.Measure(d, probes.MeasureOptions{})
	for _, set := range []probes.Set{a, b} {
		if len(set.Probes) > 0 || set.Skipped["the scene lists only some of its objects"] != 1 {
			t.Errorf("got %+v", set)
		}
	}
}
