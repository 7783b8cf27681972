package view

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// frameOf has 10,000 pixels, looks along z from the origin, and takes in 2 m to each side at 4 m.
func frameOf(pixels map[int]int) *Frame {
	k := dataset.Intrinsics{Width: 100, Height: 100, Fx: 100, Fy: 100, Cx: 49.5, Cy: 49.5}
	return NewFrame(&dataset.Frame{Pose: mgl64.Ident4(), Color: k, Depth: k}, pixels)
}

func TestPlainAndPossible(t *testing.T) {
	for _, c := range []struct {
		name            string
		x, z            float64 // of a cube of 1 m
		pixels          int
		plain, possible bool
	}{
		{"in the middle", 0, 4, 700, true, true},
		{"far away", 0, 10, 100, false, true},
		{"close and mostly hidden", 0, 1.5, 600, false, true},
		{"cut by the edge", 2, 4, 400, false, true},
		{"wholly hidden, or missing from the mesh", 0, 4, 0, false, true},
		{"just outside", 2.9, 4, 0, false, true},
		{"well outside", 4, 4, 0, false, false},
		{"behind the camera", 0, -2, 0, false, false},
		{"with a pixel far from its box", 0, -2, 1, false, true},
	} {
		o := &scene.Object{ID: 1, Box: pointcloud.Box{Min: pointcloud.Vec{c.x - 0.5, -0.5, c.z - 0.5}, Max: pointcloud.Vec{c.x + 0.5, 0.5, c.z + 0.5}}}
		if f := frameOf(map[int]int{1: c.pixels}); f.Plain(o) != c.plain || f.MayShow(o) != c.possible {
			t.Errorf("%s: plain %t and possible %t", c.name, f.Plain(o), f.MayShow(o))
		}
	}
}

func TestNeeds(t *testing.T) {
	s := &scene.Scene{Objects: []scene.Object{{ID: 1, Label: "chair"}, {ID: 2, Label: "office chair"}, {ID: 3, Label: "bed"}, {ID: 4, Label: "couch"}, {ID: 5, Label: "wall"}}}
	frames := []*Frame{frameOf(map[int]int{1: 500, 3: 20}), frameOf(map[int]int{4: 500, 3: 20})}
	for _, c := range []struct {
		question, answer string
		objects          []int
		met              bool
	}{
		{"Is there a chair in the room?", "yes", []int{1, 2}, true},
		{"Is there a bed in the room?", "yes", nil, false},
		{"Is there a piano in the room?", "no", nil, true},
		{"How many chair(s) are in this room?", "2", nil, false},
		{"How many sofas are there?", "1", nil, true},
		{"What is between the sofa and the wall?", "chair", []int{1}, true},
		{"What is next to the sofa?", "chair", []int{2}, false},
		{"What is next to the sofa?", "bed", nil, false},
		{"What is next to the bed?", "sofa", []int{4}, false},
	} {
		p := &record.Probe{Question: c.question, Answers: []string{c.answer}, Objects: c.objects}
		if met := NeedsOf(p, s, scene.DefaultLexicon()).MetBy(frames); met != c.met {
			t.Errorf("%s %s %v: met is %t", c.question, c.answer, c.objects, met)
		}
	}
}
