package probes_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestEditedExistRemovesADecoyFromTheYesSide(t *testing.T) {
	// The piano has no decoy of its size, and the chairs have none that leaves its class behind.
	s := scanHolding("scene0001_00", "plant", "plant", "chair", "chair", "chair", "piano")
	for i := range s.Objects {
		s.Objects[i].Box = pointcloud.Box{Min: pointcloud.Vec{float64(3 * i), 0, 0}, Max: pointcloud.Vec{float64(3*i) + 0.5, 0.5, 0.9}}
	}
	s.Objects[5].Max[1] = 3
	dir := filepath.Join(t.TempDir(), "edited")
	set := exist(t, []scene.Scene{s}, probes.ExistOptions{Dir: dir})
	edited, err := dataset.Load([]string{dir}, dataset.Options{})
	if err != nil || len(set.Probes) != 2 {
		t.Fatalf("%d probes, %v", len(set.Probes), err)
	}
	want := map[string][]string{"yes": {"plant", "plant", "chair", "piano"}, "no": {"chair", "chair", "chair", "piano"}}
	for _, p := range set.Probes {
		labels := lists.Map(edited.Scenes[position(edited.Scenes, p.SceneID)].Objects, func(o scene.Object) string { return o.Label })
		if p.Tags[record.ClassTag] != "plant" || p.Tags[record.PairTag] != record.EditPair || !slices.Equal(labels, want[p.Answers[0]]) {
			t.Errorf("%q is %s of %q", p.Question, p.Answers[0], labels)
		}
		delete(want, p.Answers[0])
	}
	rescan := scanHolding("scene0001_01", "plant", "plant", "plant")
	if set := exist(t, []scene.Scene{s}, probes.ExistOptions{Dir: dir, AllScans: []scene.Scene{rescan}}); len(set.Probes) > 0 {
		t.Error("a rescan shows a third plant, which no edit removed")
	}
}
