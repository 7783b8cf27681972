package rooms

import (
	"math"
	"reflect"
	"testing"
)

// shared is the length that two boxes have in common along an axis.
func shared(a, b box, k int) float64 { return min(a.Max[k], b.Max[k]) - max(a.Min[k], b.Min[k]) }

func sample(seeds, n int) []Room {
	var all []Room
	for seed := range seeds {
		all = append(all, withRescans(Generate(uint64(seed), n))...)
	}
	return all
}

func TestNothingIntersects(t *testing.T) {
	for _, r := range sample(10, 30) {
		for i, a := range r.plan.items {
			if !encloses(r.plan.bounds, a.box) {
				t.Errorf("seed %d %s: the %s leaves the room", r.seed, r.ID, a.label)
			}
			for _, b := range r.plan.items[:i] {
				if intersect(a.parts, b.parts) {
					t.Errorf("seed %d %s: the %s runs through the %s", r.seed, r.ID, a.label, b.label)
				}
			}
		}
	}
}

func intersect(a, b []part) bool {
	for _, p := range a {
		for _, q := range b {
			if min(shared(p.box, q.box, 0), shared(p.box, q.box, 1), shared(p.box, q.box, 2)) > 1e-4 {
				return true
			}
		}
	}
	return false
}

func TestNothingFloats(t *testing.T) {
	for _, r := range sample(10, 30) {
		for _, it := range r.plan.items[shellItems:] {
			if !supported(r.plan.items, it) {
				t.Errorf("seed %d %s: the %s floats", r.seed, r.ID, it.label)
			}
		}
	}
}

// supported reports whether an item hangs flat on a wall, or has its whole footprint on one part.
func supported(items []item, it item) bool {
	size := it.box.Size()
	for _, other := range items {
		if it.lift > 0 && other.label == "wall" && other.turn == it.turn&3 && floorGap(other.box, it.box) < .011 {
			return true
		}
		for _, p := range other.parts {
			if math.Abs(p.box.Max[2]-it.box.Min[2]) < 1e-6 && shared(p.box, it.box, 0) > size[0]-1e-6 && shared(p.box, it.box, 1) > size[1]-1e-6 {
				return true
			}
		}
	}
	return false
}

func TestRescanMovesAFewThings(t *testing.T) {
	rescans, changed := 0, 0
	for _, r := range Generate(1, 210) {
		if r.Rescan == nil {
			continue
		}
		before, after := r.Scene(), r.Rescan.Scene()
		if before.ID == after.ID || before.RoomID() != after.RoomID() {
			t.Fatalf("%s is no rescan of %s", after.ID, before.ID)
		}
		moved := 0
		for i, o := range before.Objects {
			if o.Box != after.Objects[i].Box {
				moved++
			}
		}
		if moved > 3 {
			t.Errorf("%s: %d things moved", after.ID, moved)
		}
		rescans, changed = rescans+1, changed+min(moved, 1)
	}
	if rescans != 30 || changed < 25 { // 25 is a regression floor
		t.Errorf("%d rescans, %d with a change; want 30, nearly all changed", rescans, changed)
	}
}

func TestRoomDependsOnSeedAndNumberAlone(t *testing.T) {
	few, many, other := Generate(3, 4), Generate(3, 9), Generate(4, 4)
	if !reflect.DeepEqual(few, many[:4]) {
		t.Error("asking for more rooms changed the first ones")
	}
	if reflect.DeepEqual(few[0].Scene(), other[0].Scene()) {
		t.Error("two seeds gave the same room")
	}
}
