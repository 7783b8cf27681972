package probes

import (
	"cmp"
	"maps"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Pool holds the scans that a random scene is drawn from. It maps a scan's id to its room, or to ""
// where the room follows from the id.
type Pool map[string]string

// PoolOf returns the pool of all the scenes.
func PoolOf(scenes []scene.Scene) Pool {
	pool := make(Pool, len(scenes))
	for i := range scenes {
		pool[scenes[i].ID] = scenes[i].Room
	}
	return pool
}

// PoolFor returns the pool that suits the questions. It is the first of these that there is:
//
//  1. The dataset's scans in the smallest of its splits that holds all the questions' scans, since
//     models keep their features by split and have seen the training scans. Only then is split not "".
//  2. All the dataset's scans.
//  3. Where d is nil, the scans that the questions are about.
func PoolFor(questions []record.Probe, d *scene.Dataset) (pool Pool, split string) {
	asked := Pool{}
	for i := range questions {
		if q := &questions[i]; q.SceneID != "" {
			asked[q.SceneID] = cmp.Or(q.Room, asked[q.SceneID])
		}
	}
	if d == nil {
		return asked, ""
	}
	all := PoolOf(d.Scenes)
	pool = all
	for name, ids := range d.Splits {
		members, covered := Pool{}, map[string]bool{}
		for _, id := range ids {
			if room, ok := all[id]; ok {
				members[id] = room
			}
			if asked.has(id) {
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

// Keep returns the questions that are about a scan of the pool.
func (p Pool) Keep(questions []record.Probe) []record.Probe {
	return lists.Filter(questions, func(q record.Probe) bool { return p.has(q.SceneID) })
}

// withRoomsOf returns a copy of the pool in which a scan has the room that the questions give it.
// A split's list names no rooms.
func (p Pool) withRoomsOf(questions []record.Probe) Pool {
	p = maps.Clone(p)
	for i := range questions {
		if p.has(questions[i].SceneID) && questions[i].Room != "" {
			p[questions[i].SceneID] = questions[i].Room
		}
	}
	return p
}

func (p Pool) has(id string) bool {
	_, ok := p[id]
	return ok
}

func (p Pool) room(id string) string { return cmp.Or(p[id], scene.RoomOf(id)) }
