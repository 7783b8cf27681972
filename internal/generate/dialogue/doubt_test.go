package dialogue

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestNothingIsPlainlyBehindThroughAWall(t *testing.T) {
	for name, c := range map[string]struct {
		anchor   string
		lo, hi   vec // of the wall
		centroid vec
		plain    bool
	}{
		"a wall elsewhere":        {"couch", vec{-3, 3, 0}, vec{3, 3.1, 2}, vec{0, 3, 1}, true},
		"a wall between":          {"couch", vec{-3, -0.2, 0}, vec{3, -0.1, 2}, vec{0, -0.15, 1}, false},
		"a corner between":        {"couch", vec{-3, -0.2, 0}, vec{3, 3, 2}, vec{-1, 0.6, 1}, false},
		"a corner's open side":    {"couch", vec{-3, -0.2, 0}, vec{3, 3, 2}, vec{-1, 2.2, 1}, true},
		"an anchor with no front": {"trash can", vec{-3, 3, 0}, vec{3, 3.1, 2}, vec{0, 3, 1}, false},
	} {
		s := &scene.Scene{}
		add(s, c.anchor, vec{0, 0, 0}, vec{1, 0.8, 0.8}).Front = &[2]float64{0, 1}
		add(s, "stool", vec{0.3, -0.7, 0}, vec{0.7, -0.3, 0.5})
		add(s, "wall", c.lo, c.hi).Centroid = &c.centroid
		if v := viewOf(s); (v.place(v.things[1], behind, v.things[0]) == relations.Yes) != c.plain {
			t.Errorf("%s: want plain %t", name, c.plain)
		}
	}
}

func TestInNeedsContact(t *testing.T) {
	for _, touches := range [][]int{nil, {0}} {
		s := &scene.Scene{}
		add(s, "bathtub", vec{0, 0, 0}, vec{1.6, 0.8, 0.6})
		add(s, "bucket", vec{0.3, 0.2, 0.1}, vec{0.6, 0.5, 0.4}).Touches = touches
		if v := viewOf(s); (v.place(v.things[1], inside, v.things[0]) == relations.Yes) != (touches != nil) {
			t.Errorf("touching %v: got %v", touches, v.place(v.things[1], inside, v.things[0]))
		}
	}
}
