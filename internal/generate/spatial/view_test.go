package spatial

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

// One stands by the stool at the origin and faces the door along y, so the left is toward -x.
func TestTheNearestOnASideHasOneAnswerOrNone(t *testing.T) {
	for name, c := range map[string]struct {
		label  string
		lo, hi vec
		want   string
	}{
		"a rival far behind":              {"sink", vec{-3, -0.2, 0}, vec{-2.6, 0.2, 1}, "toilet"},
		"a nearer thing on the right":     {"sink", vec{0.4, -0.2, 0}, vec{0.8, 0.2, 1}, "toilet"},
		"a twin as near":                  {"toilet", vec{-1.2, 0.3, 0}, vec{-0.8, 0.7, 1}, "toilet"},
		"a rival nearly as near":          {"sink", vec{-1.3, 0.3, 0}, vec{-0.9, 0.7, 1}, ""},
		"a nearer thing ahead and left":   {"sink", vec{-0.4, 0.5, 0}, vec{0, 0.9, 1}, ""},
		"a nearer thing behind and left":  {"sink", vec{-0.4, -0.9, 0}, vec{0, -0.5, 1}, ""},
		"a long thing that reaches left":  {"couch", vec{-0.9, -1.2, 0}, vec{1.5, -0.5, 1}, ""},
		"a thing that is nearer in plan":  {"lamp", vec{-0.8, -0.2, 2}, vec{-0.4, 0.2, 2.4}, ""},
		"a nearer thing that has no name": {"object", vec{-0.7, -0.1, 0}, vec{-0.5, 0.1, 1}, ""},
	} {
		s := &scene.Scene{ID: "room"}
		add(s, "stool", vec{-0.25, -0.25, 0}, vec{0.25, 0.25, 0.6})
		add(s, "door", vec{-0.4, 4, 0}, vec{0.4, 4.1, 2})
		add(s, "toilet", vec{-1.2, -0.2, 0}, vec{-0.8, 0.2, 0.8})
		add(s, c.label, c.lo, c.hi)
		got := asked(t, s)
		if facing, turned := got["viewer-left/0/stool/door"], got["viewer-right/1/stool/door"]; facing != c.want || turned != c.want {
			t.Errorf("%s: got %q, and %q turned around; want %q", name, facing, turned, c.want)
		}
	}
}
