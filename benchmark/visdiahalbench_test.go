package benchmark

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

const visDiaFile = `{"3": {"edit_information": {"edit_type": "modif_obj"}, "dialogue": [
{"question": "What is on the sled?", "question_type": "queryObject", "answer": "goat", "answer_type": "obj", "round": 0, "hallucination_type": null},
{"question": "Is it white?", "question_type": "verifyAttr", "answer": "yes", "answer_type": "YN", "round": 1},
{"question": "What color is the husky?", "question_type": "queryAttr", "answer": "unanswerable", "answer_type": "attr", "round": 2, "hallucination_type": "none_exist"},
{"question": "Is it on the sled?", "question_type": "verifyRel", "answer": "unanswerable", "answer_type": "YN", "round": 3, "hallucination_type": "none_exist_refer"},
{"question": "What is on the sled?", "question_type": "queryObject", "answer": "husky", "answer_type": "obj", "round": 4}]}}`

func TestVisDiaHalBench(t *testing.T) {
	q, err := ReadQuestions(testenv.File(t, "q.json", visDiaFile))
	if err != nil {
		t.Fatal(err)
	}
	p := q.Probes[2]
	const want = "3/3 3 3 3/modif_obj.png [unanswerable] map[answer_type:attribute control:false edit:swap hallucination:modify_obj_none_exist type:query_attribute] 3/org.png\n"
	if got := fmt.Sprintln(p.ID, p.Turn, p.Room, p.Image, p.Answers, p.Tags, q.Probes[4].Image); got != want {
		t.Error(got)
	}
	roundTripVisDia(t, q)
	for i := range q.Probes { // a scan's control dialogue
		p := &q.Probes[i]
		p.Group, p.Image, p.SceneID, p.Answers, p.Tags["control"] = "../a", "", "s", append(p.Answers, "also"), "true"
	}
	roundTripVisDia(t, q)
	if _, err := Export(filepath.Join(t.TempDir(), "q.json"), q.Probes[1:], ExportOptions{Format: visDiaName}); err == nil {
		t.Error("a part of a dialogue was exported")
	}
}

func roundTripVisDia(t *testing.T, q *Questions, images ...string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	if _, err := Export(filepath.Join(dir, "QA_info.json"), q.Probes, ExportOptions{Format: visDiaName, Images: images}); err != nil {
		t.Fatal(err)
	}
	back, err := ReadQuestions(filepath.Join(dir, "QA_info.json"))
	if err != nil || !reflect.DeepEqual(back.Probes, q.Probes) {
		t.Errorf("got %+v, %v; want %+v", back, err, q.Probes)
	}
	return dir
}

func TestBadVisDiaHalBench(t *testing.T) {
	for _, c := range [][3]string{
		{`"round": 1`, `"round": 2`, "q.json:3: record 2: turn 2"},
		{"modif_obj", "blur", `"edit_type" "blur"`},
		{`"answer": "yes",`, "", `no "answer"`},
		{"]}}", ", {}]}}", "does not have 5 turns"},
	} {
		if _, err := ReadQuestions(testenv.File(t, "q.json", strings.Replace(visDiaFile, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
}

func TestPublicVisDiaHalBench(t *testing.T) {
	q, err := ReadQuestions(testenv.Data(t, "visdiahalbench/QA_info.json"))
	if err != nil || len(q.Probes) != 15 {
		t.Fatal(q, err)
	}
	images := filepath.Join(roundTripVisDia(t, q, testenv.Data(t, "visdiahalbench/images")), "images")
	if err := imagefile.CheckEdited(filepath.Join(images, q.Probes[0].Image), filepath.Join(images, q.Probes[4].Image)); err != nil {
		t.Error(err)
	}
}
