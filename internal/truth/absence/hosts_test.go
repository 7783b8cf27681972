package absence

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestWhatMayBeBuiltInIsNotAbsent(t *testing.T) {
	for label, absent := range map[string]bool{"kitchen cabinets": false, "file cabinet": true, "bed": true} {
		scenes := []scene.Scene{
			{ID: "scene0001_00", Objects: []scene.Object{{Label: label}}},
			{ID: "scene0002_00", Objects: []scene.Object{{Label: "door"}}},
		}
		x, s := New(scenes, scene.DefaultLexicon()), &scenes[0]
		if x.Absent(s, "door") != absent || slices.Contains(x.AllAbsent(s), "door") != absent || x.AbsentOnceRemoved(s, "door") != absent {
			t.Errorf("beside a %s, want a door absent: %t", label, absent)
		}
	}
}
