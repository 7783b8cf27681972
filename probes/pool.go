package probes

import (
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Pool holds the scans that a random scene is drawn from. It maps a scan's id to its room, or to ""
// where the room follows from the id.
type Pool map[string]string

// PoolOf returns the scans that the questions are about.
func PoolOf(questions []record.Probe) Pool {
	pool := Pool{}
	for _, q := range questions {
		if q.SceneID != "" {
			pool[q.SceneID] = q.Room
		}
	}
	return pool
}

// PoolOfDataset returns the dataset's scans. Where the questions all lie in one of its splits, it returns
// only that split's, since models keep their features by split and have seen the training scans.
// Of several such splits it takes the smallest, and returns its name.
func PoolOfDataset(d *scene.Dataset, questions []record.Probe) (pool Pool, split string) {
	asked := PoolOf(questions)
	pool = Pool{}
	for i := range d.Scenes {
		pool[d.Scenes[i].ID] = d.Scenes[i].Room
	}
	all := pool
	for name, ids := range d.Splits {
		members, covered := Pool{}, map[string]bool{}
		for _, id := range ids {
			if room, ok := all[id]; ok {
				members[id] = room
			}
			if _, ok := asked[id]; ok {
				covered[id] = true
			}
		}
		smaller := len(members) < len(pool) || len(members) == len(pool) && (split == "" || name < split)
		if len(asked) > 0 && len(covered) == len(asked) && len(members) > 0 && smaller {
			pool, split = members, name
		}
	}
	return pool, split
}

func (p Pool) room(id string) string {
	if room := p[id]; room != "" {
		return room
	}
	return scene.RoomOf(id)
}

// Keep returns the questions that are about a scan of the pool.
func (p Pool) Keep(questions []record.Probe) []record.Probe {
	var kept []record.Probe
	for _, q := range questions {
		if _, ok := p[q.SceneID]; ok {
			kept = append(kept, q)
		}
	}
	return kept
}
