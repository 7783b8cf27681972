package probes

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
)

// RandomSceneOptions say how [RandomScene] draws.
type RandomSceneOptions struct {
	Seed uint64
	Pool Pool // nil for the scans that the questions are about; see [PoolFor]
}

var errImage = errors.New("the question comes with an image of its own scene")

// RandomScene asks each question again of one other scan, drawn uniformly from the scans of the
// pool that are not of the question's room. The truth in that scan is not known. A question's draw
// depends only on the seed, its id, and the pool's scans and rooms.
func RandomScene(questions []record.Probe, o RandomSceneOptions) Set {
	if o.Pool == nil {
		o.Pool, _ = PoolFor(questions, nil)
	}
	questions = originals(questions)
	pool := o.Pool.withRoomsOf(questions)
	ids := slices.Sorted(maps.Keys(pool))
	scansOf := lo.CountValuesBy(ids, pool.room)
	var set Set
	for _, q := range questions {
		q.Room, q.Seed = cmp.Or(pool[q.SceneID], q.Room), &o.Seed
		switch {
		case q.SceneID == "":
			set.skip("the question has no scene")
		case q.Image != "":
			set.skip(errImage.Error())
		case scansOf[q.RoomID()] == len(ids):
			set.skip("no scan of another room to draw from")
		default:
			variant := withoutTruth(derive(q, record.RandomScene, record.Variant))
			variant.Viewpoint, variant.SourcePose = nil, nil // they are places in the original's room
			for rng := seeded.Rand(o.Seed, "random-scene", q.ID); variant.RoomID() == q.RoomID(); {
				variant.SceneID = seeded.Pick(rng, ids...)
				variant.Room = pool[variant.SceneID]
			}
			set.Probes = append(set.Probes, derive(q, record.RandomScene, record.Original), variant)
		}
	}
	return set
}
