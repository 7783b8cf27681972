package prompt

import (
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestGraphTextGivesTheSidesOfATurnedBox(t *testing.T) {
	b, bounds, err := scene.NewOrientedBox(pointcloud.Vec{1, 2, -1.1}, pointcloud.Vec{1, 0.8, 2}, [9]float64{0.8, -0.6, 0, 0, 0, 1, -0.6, -0.8, 0})
	if err != nil {
		t.Fatal(err)
	}
	s := scene.Scene{Classes: []string{"sofa"}, Objects: []scene.Object{{Label: "sofa", Box: bounds, Oriented: b}}}
	got := graphText(&s, DefaultGraphSize)
	for _, want := range []string{"among other things", orientedLegend, "sofa: at (1.0, 2.0, -1.1), size 2.0x1.0x0.8, angle 53 degrees"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
