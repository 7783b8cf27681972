// Package rooms generates furnished rooms, and questions about them, for the demo and for tests.
//
// A room is a list of objects, each built from a few blocks and cylinders. It can be had as boxes
// ([Room.Scene]), as a scan-like mesh ([Room.Scan]), or on disk in ScanNet's layout ([Write]).
// What a room holds is deliberately skewed; [Planted] says how. Nothing here is a real scan.
//
// Lengths are metres and z is up. The floor is at z = 0 with its middle at the origin.
package rooms

import (
	"fmt"
	"math/rand/v2"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	firstNumber = 9000 // real ScanNet ids end at scene0806
	rescanEvery = 7    // one room in this many was scanned twice
)

// Room is one scan of a generated room.
type Room struct {
	ID   string // such as scene9000_00
	Type string // as ScanNet spells it, such as "Bedroom / Hotel"
	// Rescan is the same room with a few things moved, or nil. Objects keep their ids in it.
	Rescan *Room

	seed   uint64
	number int
	visit  int // 0 for the first scan, 1 for the rescan
	plan   plan
}

// Generate returns n rooms, numbered from scene9000_00. Room i depends only on the seed and on i,
// and any ten rooms in a row hold every room type.
func Generate(seed uint64, n int) []Room {
	rooms := make([]Room, max(n, 0))
	for i := range rooms {
		rooms[i] = generate(seed, i)
	}
	return rooms
}

func generate(seed uint64, i int) Room {
	recipe := deck[i%len(deck)]
	r := Room{Type: recipe.name, seed: seed, number: firstNumber + i}
	r.ID = fmt.Sprintf("scene%04d_00", r.number)
	rng := r.random(layoutStream)
	r.plan = furnish(rng, recipe)
	if i%rescanEvery == rescanEvery-1 {
		again := r
		again.ID, again.visit = fmt.Sprintf("scene%04d_01", r.number), 1
		again.plan = r.plan.disturbed(rng)
		r.Rescan = &again
	}
	return r
}

// A stream is one of a room's independent sources of randomness.
type stream uint64

const (
	layoutStream stream = iota
	meshStream
	questionStream
)

func (r Room) random(s stream) *rand.Rand {
	mix := rand.NewPCG(r.seed, uint64(r.number)<<8|uint64(r.visit)<<4|uint64(s))
	return rand.New(rand.NewPCG(mix.Uint64(), mix.Uint64()))
}

// Scene returns the room's boxes, main colours and fronts without building a mesh. The boxes are
// within 1 cm of those measured from [Room.Scan].
func (r Room) Scene() scene.Scene {
	s := scene.Scene{ID: r.ID, Type: r.Type}
	for id, it := range r.plan.items {
		rgb := [3]uint8(it.rgb)
		o := scene.Object{ID: id, Label: it.label, Box: it.box, RGB: &rgb}
		if it.hasFront() {
			front := it.turn.apply(pointcloud.Vec{0, -1, 0})
			o.Front = &[2]float64{front[0], front[1]}
		}
		s.Objects = append(s.Objects, o)
	}
	return s
}
