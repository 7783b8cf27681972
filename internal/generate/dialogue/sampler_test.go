package dialogue

import (
	"errors"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Whether the answers are true is for the independent checker in package probes.

func generated() (*scene.Dataset, Options) {
	d := &scene.Dataset{}
	for _, r := range rooms.Generate(1, 20) {
		d.Scenes = append(d.Scenes, r.Scene())
	}
	d.Sort()
	return d, Options{
		Total: 12, PerScene: 2, Controls: 0.5, Mix: map[edit.Op]float64{edit.Remove: 0.5, edit.Recolor: 0.5},
		Studio: edit.Options{Lexicon: scene.DefaultLexicon()},
	}
}

func TestSampleDrawsFiveTurnsAroundAnEdit(t *testing.T) {
	d, o := generated()
	r, err := Sample(d, o)
	if err != nil || len(r.Probes) != 5*o.Total {
		t.Fatalf("%d probes, %v; dropped %v", len(r.Probes), err, r.Dropped)
	}
	perScene := map[string]int{}
	for turns := range slices.Chunk(r.Probes, 5) {
		first, last := turns[0], turns[4]
		control := first.Tags[record.ControlTag] == "true"
		if perScene[last.SceneID]++; perScene[last.SceneID] > o.PerScene || d.Scene(last.SceneID) == nil {
			t.Errorf("%s is no source scene, or has too many dialogues", last.SceneID)
		}
		if changed := first.Answers[0] != last.Answers[0]; changed == control {
			t.Errorf("%q, control %t: %v after the edit and %v before", first.Question, control, first.Answers, last.Answers)
		}
		for i, p := range turns[:4] {
			if p.Group != last.Group || p.Turn != i+1 || !slices.ContainsFunc(r.Edited, func(s scene.Scene) bool { return s.ID == p.SceneID }) {
				t.Errorf("%s is not turn %d of %s in an edited scene", p.ID, i+1, last.Group)
			}
			if (p.Answers[0] == record.Unanswerable) != (!control && i >= 2) {
				t.Errorf("%s, control %t: got %v", p.ID, control, p.Answers)
			}
		}
	}
}

func TestSampleSaysWhyASceneGivesNothing(t *testing.T) {
	_, o := generated()
	partial := study()
	partial.Incomplete = true
	r, err := Sample(&scene.Dataset{Scenes: []scene.Scene{{ID: "empty"}, {ID: "photo", Picture: &scene.Picture{}}, *partial}}, o)
	if err != nil || len(r.Probes) > 0 || len(r.Dropped) != 3 {
		t.Errorf("%d probes, %v; want three reasons, got %v", len(r.Probes), err, r.Dropped)
	}
}

func TestSampleStopsWhenWordsCannotBeRanked(t *testing.T) {
	d, o := generated()
	broken := errors.New("no vectors")
	o.Nearest = func(string, []string) ([]string, error) { return nil, broken }
	if _, err := Sample(d, o); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}
