package distractors

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestWrongObjectsAreFarOffAndNoWalls(t *testing.T) {
	s := &scene.Scene{ID: "row"}
	for i, label := range []string{"desk", "lamp", "plant", "bed", "wall", "shower wall"} {
		x := []float64{0, 1, -1.2, 5, 10, 15}[i]
		s.Objects = append(s.Objects, scene.Object{ID: i, Label: label, Box: pointcloud.Box{Min: pointcloud.Vec{x}, Max: pointcloud.Vec{x + 1, 1, 1}}})
	}
	q, err := Read(&record.Probe{Question: "What is next to the desk?", Answers: []string{"a tall lamp"}}, relations.New(s, relations.Options{}))
	if err != nil || q.Right != "lamp" || !slices.Equal(q.wrong, []string{"bed"}) {
		t.Errorf("got %q against %q, %v", q.Right, q.wrong, err)
	}
}
