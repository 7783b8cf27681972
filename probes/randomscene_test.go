package probes

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func colourQuestions(n int, sceneID string) []record.Probe {
	questions := make([]record.Probe, n)
	for i := range questions {
		questions[i] = record.Probe{ID: fmt.Sprint("q", i), SceneID: sceneID, Question: "What color is the rug?", Answers: []string{"red"}, Objects: []int{3}}
	}
	return questions
}

func TestRandomSceneDrawsUniformlyFromOtherRooms(t *testing.T) {
	pool := Pool{"scene0001_00": "", "scene0001_01": "", "attic": "scene0001", "scene0002_00": "", "scene0002_01": "", "loft": ""}
	questions := colourQuestions(3000, "scene0001_00")
	set := RandomScene(questions, RandomSceneOptions{Seed: 1, Pool: pool})
	drawn := map[string]int{}
	for _, p := range set.Probes {
		if p.Role == record.Variant {
			drawn[p.SceneID]++
			if p.Answers != nil || p.Objects != nil || p.Tags[record.TypeTag] != "color" || p.SourceID == "" {
				t.Fatalf("variant %+v", p)
			}
		}
	}
	for _, id := range []string{"scene0002_00", "scene0002_01", "loft"} {
		if len(drawn) != 3 || drawn[id] < 900 || drawn[id] > 1100 {
			t.Fatalf("drawn %v, want about 1,000 of each scan of another room", drawn)
		}
	}
	if !reflect.DeepEqual(RandomScene(questions[2990:], RandomSceneOptions{Seed: 1, Pool: pool}).Probes, set.Probes[5980:]) {
		t.Error("a question's draw depends on the others")
	}
	if record.Hash(RandomScene(questions, RandomSceneOptions{Seed: 2, Pool: pool}).Probes) == record.Hash(set.Probes) {
		t.Error("the seed changes nothing")
	}
}

func TestRandomSceneNeedsAnotherRoom(t *testing.T) {
	questions := colourQuestions(2, "scene0001_00")
	if set := RandomScene(questions, RandomSceneOptions{}); len(set.Probes) != 0 || len(set.Skipped) != 1 {
		t.Errorf("got %+v", set)
	}
}

func TestPoolStaysInTheQuestionsSplit(t *testing.T) {
	d := &scene.Dataset{
		Scenes: []scene.Scene{{ID: "a"}, {ID: "b"}, {ID: "c"}},
		Splits: map[string][]string{"train": {"c"}, "val": {"a", "b", "gone"}, "trainval": {"a", "b", "c"}},
	}
	if pool, split := PoolFor(colourQuestions(1, "a"), d); split != "val" || !reflect.DeepEqual(pool, Pool{"a": "", "b": ""}) {
		t.Errorf("got %v from %q", pool, split)
	}
}

// A split's list names no rooms, so only the questions show that two scans are of one.
func TestRandomSceneKnowsRoomsFromTheQuestions(t *testing.T) {
	questions := append(colourQuestions(40, "hall-am"), record.Probe{ID: "later", SceneID: "hall-pm", Question: "What is red?"})
	for i := range questions {
		questions[i].Room = "hall"
	}
	set := RandomScene(questions, RandomSceneOptions{Pool: Pool{"hall-am": "", "hall-pm": "", "loft": ""}})
	if len(set.Probes) != 82 {
		t.Fatalf("%d probes; skipped %v", len(set.Probes), set.Skipped)
	}
	for _, p := range set.Probes {
		if p.Role == record.Variant && p.SceneID != "loft" {
			t.Fatalf("a question about the hall is asked again of %s", p.SceneID)
		}
	}
}

func TestRandomSceneNeverShowsTheSameImageTwice(t *testing.T) {
	questions := colourQuestions(1, "hall")
	questions[0].Image = "hall.png"
	if set := RandomScene(questions, RandomSceneOptions{Pool: Pool{"loft": ""}}); len(set.Probes) != 0 || set.Skipped[errImage.Error()] != 1 {
		t.Errorf("got %+v", set)
	}
}
