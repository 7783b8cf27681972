package benchmark

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// severalSets returns three benchmarks' questions, a set of yes or no of the same kind, and dialogues, whose em is another.
func severalSets() map[string][]record.Probe {
	sets := map[string][]record.Probe{}
	for i := range 24 {
		for name, p := range map[string]record.Probe{
			"sqa3d":    {Benchmark: "sqa3d", Question: "What color is the chair?", Answers: []string{[]string{"red", "blue"}[i%2]}},
			"vsibench": {Benchmark: vsiBench.reader.Name, Question: "How many chairs?", Form: record.NumberForm, Answers: []string{fmt.Sprint(1 + i%5)}},
			"exist":    {Question: "Is there a bed?", Answers: []string{[]string{"yes", "no"}[i%2]}},
			"talk":     {Kind: record.Dialogue, Turn: 1, Question: "What is on the bed?", Answers: []string{[]string{"pillow", "book"}[i%2]}},
		} {
			p.ID, p.SceneID, p.Role = fmt.Sprint(name, i), fmt.Sprintf("scene%04d_00", i), record.Original
			p.Group, p.Tags = p.ID, map[string]string{record.SetTag: name, record.TypeTag: "object_counting"}
			if p.Kind == "" {
				p.Kind = record.QA
			}
			sets[name] = append(sets[name], p)
		}
	}
	return sets
}

// rightUpTo writes answers that are right in the first n rooms, and are the first room's elsewhere.
func rightUpTo(t *testing.T, n int, sets ...[]record.Probe) string {
	var answers []record.Answer
	for _, set := range sets {
		for i, p := range set {
			if i >= n {
				i = 0
			}
			answers = append(answers, record.Answer{ID: p.ID, Answer: set[i].Answers[0], ProbesHash: record.Hash(slices.Concat(sets...))})
		}
	}
	path := testenv.File(t, "answers.jsonl", "")
	if err := fileio.WriteRecords(path, answers); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEachSetScoresAsItDoesAlone(t *testing.T) {
	sets := severalSets()
	all := [][]record.Probe{sets["sqa3d"], sets["vsibench"], sets["exist"], sets["talk"]}
	whole, err := (&Questions{Probes: slices.Concat(all...)}).Score(score.Options{Protocol: "vsi-bench"}, rightUpTo(t, 18, all...))
	if err != nil {
		t.Fatal(err)
	}
	both, err := (&Questions{Probes: slices.Concat(all...)}).Compare(score.Options{Protocol: "vsi-bench"},
		Model{"a", [][]string{{rightUpTo(t, 18, all...)}}}, Model{"b", [][]string{{rightUpTo(t, 6, all...)}}})
	if err != nil {
		t.Fatal(err)
	}
	for name, probes := range sets {
		o := score.Options{Protocol: map[string]string{"vsibench": "vsi-bench"}[name]}
		a, b := rightUpTo(t, 18, probes), rightUpTo(t, 6, probes)
		alone, err := (&Questions{Probes: probes}).Score(o, a)
		if err != nil {
			t.Fatal(err)
		}
		if got := whole.Sets[name]; fmt.Sprint(whole.By["set"][name]) != fmt.Sprint(alone.Metrics) || got.Signature != alone.Signature || got.Verdict != score.Looks {
			t.Errorf("%s: %+v, and alone %+v", name, got, alone)
		}
		paired, err := (&Questions{Probes: probes}).Compare(o, Model{"a", [][]string{{a}}}, Model{"b", [][]string{{b}}})
		if err != nil || fmt.Sprint(both.Sets[name].Differences) != fmt.Sprint(paired.Differences) {
			t.Errorf("%s: the differences are %v, and alone %v (%v)", name, both.Sets[name].Differences, paired, err)
		}
	}
	if _, pooled := whole.Metrics["em"]; pooled || whole.Metrics[score.Sight].N != 96 || whole.Verdict != score.Looks {
		t.Errorf("the whole has %v, and %s", whole.Metrics, whole.Verdict)
	}
	if keys := whole.Keys(); !reflect.DeepEqual(keys[:2], []string{score.Overall, score.Sight}) || whole.Items()[0].Metrics[score.Overall] != 100 {
		t.Errorf("the keys are %q, and the first item has %v", keys, whole.Items()[0].Metrics)
	}
}

func TestBenchmarksAreSetsWithoutTheTag(t *testing.T) {
	sets := severalSets()
	probes := slices.Concat(sets["sqa3d"], sets["vsibench"])
	for _, p := range probes {
		delete(p.Tags, record.SetTag)
	}
	q := &Questions{Probes: probes}
	r, err := q.Score(score.Options{}, rightUpTo(t, 24, sets["sqa3d"], sets["vsibench"]))
	if err != nil || r.By["set"]["sqa3d"][score.Overall].Value != 100 || r.By["set"][vsiBench.reader.Name][score.Overall].Value != 100 {
		t.Fatalf("%+v, %v", r, err)
	}
	if r, err = q.Score(score.Options{Partial: true}, rightUpTo(t, 24, sets["sqa3d"])); err != nil || len(r.Sets) != 1 {
		t.Errorf("with one set answered: %+v, %v", r, err)
	}
}
