package probes_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The scenes keep to beds and toilets. Half of them also happen to list a piano, which nobody looked for in the rest.
func TestOnlyAnnotatedClassesAreDeniedOrCounted(t *testing.T) {
	var d scene.Dataset
	for i := range 8 {
		s := scene.Scene{ID: fmt.Sprint("video", i), Dataset: "arkitscenes", Classes: []string{"bed", "toilet"}}
		for k, label := range [][]string{{"bed", "piano"}, {"toilet"}, {"bed", "bed", "piano", "piano"}, {"toilet", "toilet"}}[i%4] {
			x := 3 * float64(k)
			s.Objects = append(s.Objects, scene.Object{ID: k, Label: label, Box: pointcloud.Box{Min: pointcloud.Vec{x, 0, 0}, Max: pointcloud.Vec{x + 1, 1, 1}}})
		}
		d.Scenes = append(d.Scenes, s)
	}
	exist, existErr := probes.Exist(&d, probes.ExistOptions{})
	spatial, spatialErr := probes.Spatial(&d, probes.SpatialOptions{Pairs: 20})
	if existErr != nil || spatialErr != nil || len(exist.Probes) == 0 || len(spatial.Probes) == 0 {
		t.Fatalf("%d and %d probes: %v, %v", len(exist.Probes), len(spatial.Probes), existErr, spatialErr)
	}
	for _, p := range slices.Concat(exist.Probes, spatial.Probes) {
		if p.Tags[record.ClassTag] == "piano" || slices.Contains(p.ObjectNames, "piano") {
			t.Errorf("%s: %s %v", p.SceneID, p.Question, p.Answers)
		}
	}
}
