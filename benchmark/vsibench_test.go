package benchmark_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

func vsiQuestions(t *testing.T, path string) *benchmark.Questions {
	t.Helper()
	q, err := benchmark.ReadQuestions(path)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func vsiScore(t *testing.T, q *benchmark.Questions, o score.Options, path string) *score.Result {
	t.Helper()
	r, err := q.Score(o, path)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// vsiAgrees holds a result to each figure that the benchmark's own scorer gave.
func vsiAgrees(t *testing.T, r *score.Result, known gjson.Result) {
	t.Helper()
	mra, accuracy := r.Metrics["mra"], r.Metrics["accuracy"]
	n := float64(mra.N + accuracy.N)
	got := map[string]float64{"n": n, "overall": r.Metrics["overall"].Value, "micro": (mra.Value*float64(mra.N) + accuracy.Value*float64(accuracy.N)) / n}
	for name, m := range r.By["type"] {
		got[name] = m["overall"].Value
	}
	if len(known.Map()) != len(got) {
		t.Fatalf("got %v, want %s", got, known)
	}
	for key, want := range known.Map() {
		if want.Type == gjson.String { // the scorer's error
			if !strings.Contains(fmt.Sprint(r.Warnings), "stops with an error") {
				t.Errorf("no warning of %s", want)
			}
		} else if !(math.Abs(got[key]-want.Num) < 0.001) {
			t.Errorf("%s: got %.4f, want %v", key, got[key], want)
		}
	}
}

func TestVSIBenchKnownResults(t *testing.T) {
	data := func(name string) string { return testenv.Data(t, "benchmarks/vsibench/"+name) }
	text, err := os.ReadFile(testenv.Data(t, "benchmarks/known_results.json"))
	if err != nil {
		t.Fatal(err)
	}
	known, q := gjson.GetBytes(text, "vsibench"), vsiQuestions(t, data("test.jsonl"))
	for _, run := range []string{"llada_v", "lavida"} {
		for protocol, key := range map[string]string{"vsi-bench": "original", "lmms-eval": "lmms_eval_2026"} {
			vsiAgrees(t, vsiScore(t, q, score.Options{Partial: true, Protocol: protocol}, data(run+"_answers.jsonl")), known.Get(run+"."+key))
		}
	}
	var lines strings.Builder
	commonest, original := known.Get("most_frequent_answer"), score.Options{Protocol: "vsi-bench"}
	for _, p := range q.Probes {
		fmt.Fprintf(&lines, "{\"id\":%q,\"answer\":%q}\n", p.ID, commonest.Get("answers."+p.Tags[record.TypeTag]).Str)
	}
	answers := testenv.File(t, "commonest.jsonl", lines.String())
	r := vsiScore(t, q, original, answers)
	vsiAgrees(t, r, commonest.Get("full"))
	if r.Metrics[score.Sight].N != 2397 || r.Verdict != score.Guesses || r.Metrics["overall"].Rooms != 288 {
		t.Errorf("%s in %+v", r.Verdict, r.Metrics)
	}
	second := vsiQuestions(t, data("eval_vsibench.json"))
	if record.Hash(second.Probes) != record.Hash(q.Probes) {
		t.Error("the two shapes hold different questions")
	}
	for _, err := range []error{q.UseSplit("debiased"), second.Exclude(data("pruned_ids.txt"))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, subset := range []*benchmark.Questions{q, second} {
		r := vsiScore(t, subset, original, answers)
		if vsiAgrees(t, r, commonest.Get("debiased")); r.Counts.Unknown > 0 {
			t.Errorf("the pruned questions' answers count as unknown: %s", r.Counts)
		}
	}
}

func TestReVSI(t *testing.T) {
	var questions, answers strings.Builder
	for i, row := range [][4]string{
		{"object_counting_single", "null", "5", "6"},
		{"object_counting_multiple", "null", "0", "0"},
		{"object_abs_distance", "null", "1.5", "150 cm"},
		{"route_planning", `["A. left","B. right"]`, "B", " B"},
	} {
		fmt.Fprintf(&questions, `{"id":%d,"scene_id":"s%[1]d","num_frames":32,"question_type":%q,"question":"Say?","options":%s,"ground_truth":%q}`+"\n", i, row[0], row[1], row[2])
		fmt.Fprintf(&answers, "{\"id\":%d,\"answer\":%q}\n", i, row[3])
	}
	q, path := vsiQuestions(t, testenv.File(t, "q.jsonl", questions.String())), testenv.File(t, "a.jsonl", answers.String())
	for protocol, want := range map[string]struct {
		overall float64
		quirks  int
	}{"": {(85 + 100 + 100) / 3.0, 0}, "lmms-eval": {(30 + 0 + 100) / 3.0, 2}} {
		r := vsiScore(t, q, score.Options{Protocol: protocol}, path)
		if got := r.Metrics["overall"].Value; math.Abs(got-want.overall) > 1e-9 || strings.Count(fmt.Sprint(r.Warnings), "That changed") != want.quirks {
			t.Errorf("protocol %q: got %v with %q, want %+v", protocol, got, r.Warnings, want)
		}
	}
	if err := q.Exclude(testenv.File(t, "ids.txt", "0\n9\n")); err == nil || !strings.Contains(err.Error(), "ids.txt:2") {
		t.Errorf("an unknown id: %v", err)
	}
}
