package audit_test

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/analysis/audit"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestRealBenchmarks(t *testing.T) {
	d := realdata.ScanNet(t, "")
	run := func(questions []record.Probe) *audit.Result {
		r, err := audit.Run(questions, d, scene.DefaultLexicon())
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	val := slices.DeleteFunc(slices.Clone(d.Scenes), func(s scene.Scene) bool { return !slices.Contains(d.Splits["val"], s.ID) })
	for _, c := range []struct {
		sampler probes.Sampler
		wrong   int     // by exact labels and their plurals
		blind   float64 // by each question's majority label in other rooms, which the learner must match
	}{{probes.RandomSampler, 35, 88.6}, {probes.PopularSampler, 171, 79.9}, {probes.AdversarialSampler, 213, 76.5}} {
		q, err := benchmark.ReadQuestions(testenv.Data(t, "3dpope/"+string(c.sampler)+".json"))
		if err != nil {
			t.Fatal(err)
		}
		r := run(q.Probes)
		exact := len(slices.DeleteFunc(slices.Clone(r.Contradictions), func(i audit.Item) bool { return i.Match != "label" }))
		if blind := r.Metrics["blind_accuracy"].Value; exact < c.wrong || blind < c.blind-0.2 || blind > c.blind+4 {
			t.Errorf("3D-POPE %s: %d contradicted by label, blind accuracy %v; want %+v", c.sampler, exact, blind, c)
		}
		set, err := probes.Exist(&scene.Dataset{Scenes: val}, probes.ExistOptions{Sampler: c.sampler, AllScans: d.Scenes})
		if err != nil {
			t.Fatal(err)
		}
		ours := set.Probes
		for name, set := range map[string][]record.Probe{"cleaned": r.Clean(0), "exist": ours} {
			r := run(set)
			if r.Counts.Contradicted+r.Counts.Doubtful > 0 || r.Metrics["blind_accuracy"].Value != 50 || name == "exist" && r.Counts.Checkable != len(set) {
				t.Errorf("%s %s: %+v, %+v", name, c.sampler, r.Counts, r.Metrics)
			}
		}
	}
}

func readVSI(tb testing.TB) []record.Probe {
	tb.Helper()
	q, err := benchmark.ReadQuestions(testenv.Data(tb, "benchmarks/vsibench/test.jsonl"))
	if err != nil {
		tb.Fatal(err)
	}
	return q.Probes
}

func TestRealVSIBench(t *testing.T) {
	var boxes []string
	for _, name := range []string{"scannet", "scannetpp", "arkitscenes"} {
		boxes = append(boxes, testenv.Data(t, "benchmarks/vsibench/"+name+"_meta_info_val.json"))
	}
	d, err := dataset.Load(boxes, dataset.Options{Warn: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	r, err := audit.Run(readVSI(t), d, scene.DefaultLexicon())
	if err != nil {
		t.Fatal(err)
	}
	if blind := r.Metrics["blind_accuracy"]; blind.Value < 43 || blind.N != 5130 || blind.Rooms > 288 {
		t.Errorf("blind accuracy %+v, want at least 43 on 5,130 questions", blind)
	}
	if len(r.Geometry) != 5 {
		t.Fatalf("got %+v, want five topics", r.Geometry)
	}
	for _, a := range r.Geometry { // of all questions but those on a class that the box files lack
		t.Logf("%+v", a)
		least := map[bool]float64{false: 0.99, true: 0.97}[a.Topic == "distance" || a.Topic == "count"]
		if float64(a.Agree) < least*float64(a.Agree+a.Disagree+a.Ambiguous) || a.Unchecked > 17 {
			t.Errorf("%+v, want a share of %v to agree", a, least)
		}
	}
}

func BenchmarkVSIBench(b *testing.B) {
	questions := readVSI(b)
	for b.Loop() {
		if _, err := audit.Run(questions, nil, scene.DefaultLexicon()); err != nil {
			b.Fatal(err)
		}
	}
}
