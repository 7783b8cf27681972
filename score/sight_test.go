package score

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// probeIn builds a probe of its own group.
func probeIn(sceneID, question string, truths ...string) record.Probe {
	id := sceneID + "/" + question
	return record.Probe{ID: id, Group: id, Kind: record.QA, Role: record.Original, SceneID: sceneID, Question: question, Answers: truths}
}

func replies(probes []record.Probe, reply func(p *record.Probe) string) []record.Answer {
	answers := make([]record.Answer, len(probes))
	for i := range probes {
		answers[i] = record.Answer{ID: probes[i].ID, Answer: reply(&probes[i])}
	}
	return answers
}

func truthOf(p *record.Probe) string { return p.Answers[0] }

var colours = []string{"red", "blue", "green", "white"}

// tangle draws a set with rescans, edits, pictures, several right answers, and prompts of few and of many rooms.
func tangle(rng *rand.Rand) (probes []record.Probe) {
	for q, size := range []int{1, 2, 3, 9, 30, 120} {
		for range size {
			id := fmt.Sprintf("scene%04d_%s", rng.IntN(size/2+2), []string{"00", "01", "50", "51"}[rng.IntN(4)])
			p := probeIn(id, fmt.Sprintf("What color is chair %d?", q), colours[rng.IntN(4)], colours[rng.IntN(4)])
			p.ID, p.Image = fmt.Sprint(len(probes)), []string{"a.png", "b.png"}[rng.IntN(2)]
			p.Group, p.Tags = p.ID, map[string]string{"type": fmt.Sprint("t", q%2)}
			probes = append(probes, p)
		}
	}
	return probes
}

// byDefinition computes sight and scene_gain item by item, sharing nothing with the scorer.
func byDefinition(probes []record.Probe, answers []record.Answer, kind string) (sight, sceneGain float64, items int) {
	var gain, reach float64
	for i, p := range probes {
		var others, said, ideal float64
		for j, q := range probes {
			rescan := p.SceneID[:9] == q.SceneID[:9] && p.SceneID != q.SceneID && p.SceneID[10] == '0' && q.SceneID[10] == '0'
			if p.Question == q.Question && !rescan && (p.SceneID != q.SceneID || p.Image != q.Image) {
				others++
				said += oneIf(slices.Contains(p.Answers, answers[j].Answer))
				ideal += oneIf(slices.Contains(p.Answers, q.Answers[0]))
			}
		}
		if others > 0 && (kind == "" || p.Tags["type"] == kind) {
			items++
			gain += oneIf(slices.Contains(p.Answers, answers[i].Answer)) - said/others
			reach += 1 - ideal/others
		}
	}
	return 100 * gain / reach, 100 * gain / float64(items), items
}

func TestSightAgreesWithItsDefinition(t *testing.T) {
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 0))
		probes := tangle(rng)
		answers := replies(probes, func(p *record.Probe) string { return append(p.Answers[:2:2], colours...)[rng.IntN(6)] })
		r := mustScore(t, probes, answers, Options{})
		for kind, got := range map[string]Metrics{"": r.Metrics, "t0": r.By["type"]["t0"], "t1": r.By["type"]["t1"]} {
			sight, gain, items := byDefinition(probes, answers, kind)
			if math.Abs(got[Sight].Value-sight) > 1e-9 || math.Abs(got[SceneGain].Value-gain) > 1e-9 || got[Sight].N != items {
				t.Fatalf("seed %d, type %q: got %+v and %+v, want %v and %v on %d items", seed, kind, got[Sight], got[SceneGain], sight, gain, items)
			}
		}
	}
}

// pairSet puts each of some questions to two rooms, with the answers yes and no.
func pairSet(pairs, rooms int) (probes []record.Probe) {
	for i := range pairs {
		for side, truth := range []string{"yes", "no"} {
			probes = append(probes, probeIn(fmt.Sprintf("scene%04d_00", (2*i+side*(1+2*(i/rooms%3)))%rooms), fmt.Sprintf("Is there a thing %d?", i), truth))
		}
	}
	return probes
}

func TestVerdicts(t *testing.T) {
	always := func(*record.Probe) string { return "yes" }
	for name, c := range map[string]struct {
		probes []record.Probe
		reply  func(*record.Probe) string
		sight  float64
		want   Verdict
	}{
		"oracle":                  {pairSet(100, 20), truthOf, 100, Looks},
		"constant":                {pairSet(100, 20), always, 0, Guesses},
		"oracle in four rooms":    {pairSet(100, 4), truthOf, 100, Unknown},
		"constant on a few pairs": {pairSet(12, 24), always, 0, Unknown},
		"oracle on one pair":      {pairSet(1, 2), truthOf, 100, Unknown},
	} {
		r := mustScore(t, c.probes, replies(c.probes, c.reply), Options{})
		if m := r.Metrics[Sight]; r.Verdict != c.want || math.Abs(m.Value-c.sight) > 1e-9 || m.High-m.Low < 1 {
			t.Errorf("%s: %s with %+v: %s", name, r.Verdict, m, r.Finding)
		}
		var back Result
		if data, err := json.Marshal(r); err != nil || json.Unmarshal(data, &back) != nil || back.Judgement != r.Judgement || back.Metrics[Sight].Tested != r.Metrics[Sight].Tested {
			t.Errorf("%s: read back as %+v: %v", name, back, err)
		}
	}
}

func TestTheRuleOfTheVerdict(t *testing.T) {
	span := func(low, high float64) Metric {
		return Metric{Value: (low + high) / 2, Low: low, High: high, Rooms: 30}
	}
	over := func(low, high float64) *OverContext { return &OverContext{Difference: Change{Metric: span(low, high)}} }
	for _, c := range []struct {
		sight   Metric
		context *OverContext
		want    Verdict
	}{
		{span(1, 9), nil, Looks}, {span(1, 4), nil, Looks}, {span(-1, 4), nil, Guesses}, {span(-1, 9), nil, Unknown},
		{span(20, 30), over(1, 9), Looks}, {span(20, 30), over(-1, 9), Unknown}, {span(20, 30), over(-9, -1), Guesses},
		{span(-1, 9), over(1, 9), Unknown}, {span(1, 4), over(-1, 1), Guesses},
	} {
		if got, finding := decide(c.sight, c.context, ""); got != c.want {
			t.Errorf("%+v over %+v: %s", c.sight, c.context, finding)
		}
	}
}

func TestRandomScenesGiveOnlySceneGain(t *testing.T) {
	probes, answers := pairsOf([2]string{"left", "right"}, [2]string{"left", "left"})
	probes[2].Question, probes[3].Question = "Where else?", "Where else?"
	r := mustScore(t, probes, answers, Options{})
	if _, has := r.Metrics[Sight]; has || r.Metrics[SceneGain].Value != 50 || r.Metrics[SceneGain].N != 2 || r.Verdict != Unknown {
		t.Errorf("%s: %+v", r.Verdict, r.Metrics)
	}
}

func TestOnlyAWholePromptIsShared(t *testing.T) {
	for name, change := range map[string]func(second []record.Probe){
		"situation": func(p []record.Probe) { p[1].Context = "I sit." },
		"history":   func(p []record.Probe) { p[0].Question = "Is there a bed?" },
		"rescan":    func(p []record.Probe) { p[1].SceneID = "scene0001_01" },
		"":          func([]record.Probe) {},
	} {
		var probes []record.Probe
		for _, side := range [][2]string{{"scene0001_00", "yes"}, {"scene0002_00", "no"}} {
			first, second := probeIn(side[0], "Is there a desk?", "yes"), probeIn(side[0], "Is it red?", side[1])
			first.Turn, second.Turn, second.Group = 1, 2, first.Group
			probes = append(probes, first, second)
		}
		change(probes[2:])
		if _, has := mustScore(t, probes, replies(probes, truthOf), Options{}).Metrics[Sight]; has != (name == "") {
			t.Errorf("with another %q, having sight is %v", name, has)
		}
	}
}

func TestComparePairsSight(t *testing.T) {
	probes, rng := pairSet(300, 30), rand.New(rand.NewPCG(1, 0))
	weak := replies(probes, func(*record.Probe) string { return []string{"yes", "no"}[rng.IntN(2)] })
	better := slices.Clone(weak)
	for _, i := range rng.Perm(len(better))[:40] {
		better[i].Answer = truthOf(&probes[i])
	}
	c, err := Compare(probes, []Contender{{"weak", [][]record.Answer{weak}}, {"better", [][]record.Answer{better}},
		{"twice", [][]record.Answer{better, better}}}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	a, b, change := c.Models[0].Metrics[Sight], c.Models[1].Metrics[Sight], c.Differences[0].Metrics[Sight]
	if math.Abs(change.Value-(b.Value-a.Value)) > 1e-9 || !change.Significant() || b.Low > a.High {
		t.Errorf("pairing should tell %+v from %+v, though their intervals overlap: %+v", a, b, change)
	}
	if mean := c.Models[2].Metrics[Sight]; math.Abs(mean.Value-b.Value)+math.Abs(mean.Low-b.Low) > 1e-9 || mean.N != b.N || c.Models[2].Verdict != c.Models[1].Verdict {
		t.Errorf("two equal runs give %+v, and one %+v", mean, b)
	}
}

// BenchmarkSight puts one prompt to ever more rooms. The time for an item should stay level.
func BenchmarkSight(b *testing.B) {
	for _, n := range []int{1_000, 30_000} {
		probes := make([]record.Probe, n)
		for i := range probes {
			probes[i] = probeIn(fmt.Sprint("room", i), "Is there a desk?", yesNo(i%3 == 0))
		}
		answers := replies(probes, truthOf)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := Score(probes, answers, Options{}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
		})
	}
}

func TestOtherFramesOrViewpointsAreAnotherScene(t *testing.T) {
	for name, vary := range map[string]func(p *record.Probe, side int){
		"frames":    func(p *record.Probe, side int) { p.Frames = []string{"00000", fmt.Sprint(side)} },
		"viewpoint": func(p *record.Probe, side int) { p.Viewpoint = &record.Viewpoint{Heading: float64(90 * side)} },
		"nothing":   func(*record.Probe, int) {},
	} {
		var probes []record.Probe
		for i := range 24 {
			p := probeIn(fmt.Sprintf("scene%04d_00", i/2), fmt.Sprintf("Is thing %d in view?", i/2), []string{"yes", "no"}[i%2])
			p.ID, p.Group = fmt.Sprint(i), fmt.Sprint(i)
			vary(&p, i%2)
			probes = append(probes, p)
		}
		sight := mustScore(t, probes, replies(probes, truthOf), Options{}).Metrics[Sight]
		if counts := sight.N == 24 && sight.Value == 100; counts == (name == "nothing") {
			t.Errorf("where %s differs, sight is %+v", name, sight)
		}
	}
}
