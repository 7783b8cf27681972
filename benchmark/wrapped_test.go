package benchmark

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/score"
)

func TestWrappedRepliesScoreAsPlainOnes(t *testing.T) {
	plain := []string{"lamp", "green", "red", "green"}
	for file, want := range map[string][]string{
		"wrapped-replies/plain": plain, "wrapped-replies/bold": plain, "wrapped-replies/boxed": plain,
		"wrapped-replies/cot": plain, "wrapped-replies/im_end": plain, "wrapped-replies/json": plain,
		"run-on-next-question/a": {"no", "no", "lamp"},
		"thinking-marks/a":       {"no", "no"},
	} {
		path := filepath.Join("..", "testdata", "cases", file+".jsonl")
		q, err := ReadQuestions(filepath.Join(filepath.Dir(path), "q.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		r, err := q.Score(score.Options{}, path)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, it := range r.Items() {
			got = append(got, it.Answer)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s is read as %q, want %q", file, got, want)
		}
		if hr, paired := r.Metrics["hr_random"]; paired && (hr.Value != 0 || r.Metrics["em"].Value != 100) {
			t.Errorf("%s: hr_random %v, em %v; want 0 and 100", file, hr.Value, r.Metrics["em"].Value)
		} else if !paired && r.Metrics["accuracy"].Value != 100 {
			t.Errorf("%s: accuracy %v, want 100", file, r.Metrics["accuracy"].Value)
		}
	}
}
