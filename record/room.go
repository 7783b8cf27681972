package record

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/scene"
)

// InRooms gives each probe that names no room the one that its scene's dataset states, as 3RScan does for
// its rescans. The scenes may be nil. It returns a copy if any probe changes.
func InRooms(probes []Probe, scenes *scene.Dataset) []Probe {
	copied := false
	for i := 0; scenes != nil && i < len(probes); i++ {
		if s := scenes.Scene(probes[i].SceneID); s != nil && s.Dataset != "" && s.Room != "" && probes[i].Room == "" {
			if !copied {
				probes, copied = slices.Clone(probes), true
			}
			probes[i].Room = s.Room
		}
	}
	return probes
}
