package probes

import (
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
)

// RandomScene asks each question again of one other scan, drawn uniformly from the scans of the
// pool that are not of the question's room. The truth in that scan is not known. A question's draw
// depends only on the seed, its id and the pool.
func RandomScene(questions []record.Probe, pool Pool, seed uint64) Set {
	ids := slices.Sorted(maps.Keys(pool))
	scansOf := map[string]int{}
	for _, id := range ids {
		scansOf[pool.room(id)]++
	}
	var set Set
	for _, q := range originals(questions) {
		if q.Room == "" {
			q.Room = pool[q.SceneID]
		}
		if q.SceneID == "" {
			set.skip("the question has no scene")
			continue
		}
		if scansOf[q.RoomID()] == len(ids) {
			set.skip("no scan of another room to draw from")
			continue
		}
		q.Seed = &seed
		variant := derive(q, record.RandomScene, record.Variant)
		variant.Answers, variant.Objects, variant.ObjectNames, variant.Facts = nil, nil, nil, nil
		for rng := seeded.Rand(seed, "random-scene", q.ID); variant.RoomID() == q.RoomID(); {
			variant.SceneID = ids[rng.IntN(len(ids))]
			variant.Room = pool[variant.SceneID]
		}
		set.Probes = append(set.Probes, derive(q, record.RandomScene, record.Original), variant)
	}
	return set
}
