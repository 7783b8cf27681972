package probes

import (
	"cmp"
	"encoding/json"
	"os"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
)

func TestOpposite(t *testing.T) {
	for _, c := range [][3]string{ // source, original if it differs, variant
		{"What is on the left of the crib left of the door?", "", "What is on the right of the crib left of the door?"},
		{"What is hanging on the wall right of the easel?", "", "What is hanging on the wall left of the easel?"},
		{"What is hanging on the wall above the crib?", "What is above the crib?", "What is below the crib?"},
		{"What sits on top of the piano?", "What is on top of the piano?", "What is under the piano?"},
		{"What is underneath the piano?", "", "What is on the piano?"},
		{"What is under the clock?", "", "What is above the clock?"},
		{"What is right behind the easel?", "", "What is right in front of the easel?"},
		{"What is on the wall closest to the crib?", "", "What is on the wall farthest from the crib?"},
		{"What is nearest the easel?", "", "What is farthest from the easel?"},
		{"What is the easel in front of?", "", "What is the easel behind?"},
	} {
		source := []record.Probe{sourceQuestion("q", c[0], "globe")}
		for _, input := range [][]record.Probe{source, SR(source).Probes} {
			set := Opposite(input)
			if len(set.Probes) != 2 {
				t.Errorf("%q: skipped: %v", c[0], set.Skipped)
				continue
			}
			a, b := set.Probes[0], set.Probes[1]
			if a.Question != cmp.Or(c[1], c[0]) || b.Question != c[2] {
				t.Errorf("%q: got %q and %q", c[0], a.Question, b.Question)
			}
			if a.Group != b.Group || a.ID == b.ID || a.Role != record.Original || b.Role != record.Variant || b.SourceID != "q" ||
				len(a.Answers) != 1 || len(b.Answers)+len(b.Objects)+len(b.ObjectNames) != 0 {
				t.Errorf("%q: got %+v and %+v", c[0], a, b)
			}
		}
	}
}

func TestOppositeSkips(t *testing.T) {
	for question, reason := range map[string]error{
		"What is right next to the crib?":           question.ErrNoOpposite,
		"What is between the easels?":               question.ErrNoOpposite,
		"What is on the floor beside the crib?":     question.ErrNoOpposite,
		"What is lying on the tiled floor?":         question.ErrNonsense,
		"What is on the north wall?":                question.ErrNonsense,
		"What is in front of the calendar?":         question.ErrNonsense,
		"What is under the left side of the piano?": question.ErrNonsense,
	} {
		set := Opposite([]record.Probe{sourceQuestion("q", question, "globe")})
		if len(set.Probes) != 0 || set.Skipped[reason.Error()] != 1 {
			t.Errorf("%q: got %+v, want %q", question, set, reason)
		}
	}
}

func TestSpatialYieldOnScanQA(t *testing.T) {
	data, err := os.ReadFile(testenv.Data(t, "scanqa/ScanQA_v1.0_val.json"))
	if err != nil {
		t.Fatal(err)
	}
	var rows []struct {
		SceneID  string `json:"scene_id"`
		Question string
		Answers  []string
	}
	if err := json.Unmarshal(data, &rows); err != nil {
		t.Fatal(err)
	}
	var questions []record.Probe
	for _, row := range rows {
		questions = append(questions, record.Probe{SceneID: row.SceneID, Question: row.Question, Answers: row.Answers})
	}
	sr, opposite := SR(questions), Opposite(questions)
	pairs := len(opposite.Probes) / 2
	if len(sr.Probes) < 1200 || pairs < 900 {
		t.Errorf("got %d SR questions and %d pairs, below the regression floors of 1,200 and 900", len(sr.Probes), pairs)
	}
	if got := len(Opposite(sr.Probes).Probes) / 2; got != pairs {
		t.Errorf("the SR probes give %d pairs, and their sources %d", got, pairs)
	}
	total := pairs
	for _, n := range opposite.Skipped {
		total += n
	}
	if total != len(questions) {
		t.Errorf("%d of %d questions are accounted for", total, len(questions))
	}
}
