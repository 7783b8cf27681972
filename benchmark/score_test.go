package benchmark

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

func mustRead(t *testing.T, paths ...string) *Questions {
	t.Helper()
	q, err := ReadQuestions(paths...)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func TestScoreCompareAndReportReadAnswersAlike(t *testing.T) {
	q := mustRead(t, testenv.File(t, "q.csv", plain))
	const first = `{"id":"a","answer":"x"}` + "\n"
	whole := Model{Runs: [][]string{{testenv.File(t, "whole.jsonl", first+`{"id":"b","answer":"y"}`)}}}
	for fault, line := range map[string]string{
		"missing":        "",
		"malformed":      `{"id":"b","ans`,
		"other question": `{"id":"b","question":"Why not?","answer":"wrong"}`,
	} {
		for _, partial := range []bool{false, true} {
			o, path := score.Options{Partial: partial}, testenv.File(t, "faulty.jsonl", first+line)
			faulty := Model{Runs: [][]string{{path}}}
			result, scoreErr := q.Score(o, path)
			c, compareErr := q.Compare(o, whole, faulty)
			_, reportErr := NewReport(ReportOptions{Options: o}, Set{"set", q, []Model{faulty}})
			for _, err := range []error{scoreErr, compareErr, reportErr} {
				if partial && err != nil || !partial && (err == nil || !strings.Contains(err.Error(), "Options.Partial")) {
					t.Fatalf("%s, partial %v: got %v", fault, partial, err)
				}
			}
			if partial && (result.Counts.Answered != 1 || result.Metrics["em"].Value != 100 || c.Models[1].Metrics["em"].Value != 100) {
				t.Errorf("%s: got %+v and %+v; want only the first answer scored", fault, result, c)
			}
		}
	}
}

func TestAProbeRemembersItsBenchmark(t *testing.T) {
	source := mustRead(t, "testdata/questions.json", testenv.File(t, "own.csv", plain))
	path := filepath.Join(t.TempDir(), "probes.jsonl")
	if err := record.WriteProbes(path, probes.QA(source.Probes).Probes); err != nil {
		t.Fatal(err)
	}
	q := mustRead(t, path)
	if ours, own := q.Probes[0].Benchmark, q.Probes[8].Benchmark; ours != "scanqa" || own != "" {
		t.Errorf("got %q and %q, want scanqa and none", ours, own)
	}
}

func TestModelsAreNamedAfterTheirFiles(t *testing.T) {
	file := func(name string) [][]string { return [][]string{{testenv.File(t, name, `{"id":"a","answer":"x"}`)}} }
	models := []Model{{Runs: file("base.jsonl")}, {Name: "ours", Runs: file("x.jsonl")}, {Runs: file("x.jsonl")}}
	got, err := mustRead(t, testenv.File(t, "q.csv", plain)).readModels(models, false)
	if err != nil || got[0].Name != "base" || got[1].Name != "ours" || got[2].Name != models[2].Runs[0][0] {
		t.Errorf("got %+v, %v", got, err)
	}
}
