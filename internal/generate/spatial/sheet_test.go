package spatial

import (
	"fmt"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestSheetGivesItsQuestionsBack(t *testing.T) {
	s := &scene.Scene{ID: "study"}
	questions := []Question{
		{Key: Key{between, 0, [3]string{"bed", "desk"}}, Scene: s, Answers: []string{"lamp", "chair"}, borderline: []string{"desk"},
			Objects: []int{0, -1, 1 << 30}, Facts: []scene.Fact{{SceneID: s.ID, Subject: 300, Relation: "between", Anchors: []int{0, -1}}}},
		{Key: Key{closer, 1, [3]string{"desk", "bed", "lamp"}}, Scene: s, Answers: []string{"bed"}, Facts: []scene.Fact{
			{SceneID: s.ID, Subject: 2, Relation: "count", Value: "1"}, {SceneID: s.ID, Subject: 3, Relation: "near", Anchors: []int{2}},
		}},
		{Key: Key{family: between}, Scene: s},
	}
	spell := func(q *Question) string {
		return fmt.Sprintf("%#v", []any{q.Key, q.Scene == s}) + fmt.Sprint(q.Answers, q.borderline, q.Objects, q.Facts)
	}
	p := newPacker(s)
	for i := range questions {
		p.question(&questions[i])
	}
	sheet := p.close()
	if sheet.Len() != len(questions) {
		t.Fatalf("%d questions, want %d", sheet.Len(), len(questions))
	}
	for i := range questions {
		if got, want := spell(sheet.question(i)), spell(&questions[i]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
