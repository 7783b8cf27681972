package rooms

import (
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

const (
	wallHeight = 2.4
	wallGap    = .01 // between a wall and what stands or hangs against it
	tries      = 40  // places tried for one object before the room is begun again
)

// A plan is a furnished room.
type plan struct {
	bounds box
	items  []item
}

// furnish draws a room's contents and then finds a place for all of it, in a slightly larger room
// after each failure. Dropping what does not fit would bend the planted probabilities.
func furnish(rng *rand.Rand, r *recipe) plan {
	items := r.contents(rng)
	for attempt := range 5000 {
		extra := min(.02*float64(attempt), 2)
		w, d := r.width*uniform(rng, .88, 1.08)+extra, r.depth*uniform(rng, .88, 1.08)+extra
		p := plan{bounds: box{Min: vec{-w / 2, -d / 2, 0}, Max: vec{w / 2, d / 2, wallHeight}}}
		p.buildShell(items)
		for len(p.items) < len(items) {
			it, ok := p.place(rng, len(p.items), items[len(p.items)])
			if !ok {
				break
			}
			p.items = append(p.items, it)
		}
		if len(p.items) == len(items) {
			return p
		}
	}
	panic("rooms: the recipe of a " + r.name + " asks for things that cannot all fit")
}

func (p *plan) buildShell(items []item) {
	p.items = slices.Clone(items[:shellItems])
	floor := &p.items[0]
	floor.size = vec{p.bounds.Size()[0], p.bounds.Size()[1], 0}
	floor.put(0, p.bounds.Min)
	for t := range turn(4) {
		room, wall := t.fromRoom(p.bounds), &p.items[1+t]
		wall.size = vec{room.Size()[0], 0, wallHeight}
		wall.put(t, vec{room.Min[0], room.Max[1], 0})
	}
}

// disturbed returns a copy in which up to three movable things have been put down anew.
func (p *plan) disturbed(rng *rand.Rand) plan {
	q := plan{bounds: p.bounds, items: slices.Clone(p.items)}
	moved := 0
	for _, id := range rng.Perm(len(q.items)) {
		if moved == 3 || !q.items[id].is(movable) {
			continue
		}
		if it, ok := q.place(rng, id, q.items[id]); ok {
			q.items[id] = it
			moved++
		}
	}
	return q
}

func (p *plan) place(rng *rand.Rand, id int, it item) (item, bool) {
	for range tries {
		it.put(p.propose(rng, &it))
		if p.fits(id, &it) {
			return it, true
		}
	}
	return it, false
}

// propose draws a turn for the item, and a place for its least corner in the turned frame.
func (p *plan) propose(rng *rand.Rand, it *item) (turn, vec) {
	w, d := it.size[0], it.size[1]
	t := turn(rng.IntN(4))
	var host *item
	var h box
	if it.host != noHost {
		host = &p.items[it.host]
		switch it.spot {
		case around:
		case facing, opposite:
			t = host.turn + 2
		default:
			t = host.turn
		}
		h = t.fromRoom(host.box)
	}
	room := t.fromRoom(p.bounds)
	back, middle := room.Max[1]-wallGap-d, h.Center()[0]-w/2
	switch it.spot {
	case byWall:
		return t, vec{uniform(rng, room.Min[0]+.05, room.Max[0]-w-.05), back, it.lift}
	case midRoom:
		return t, vec{uniform(rng, -.5, .5) - w/2, uniform(rng, -.6, .6) - d/2, 0}
	case beside:
		gap := uniform(rng, .03, .2)
		return t, vec{seeded.Pick(rng, h.Min[0]-gap-w, h.Max[0]+gap), back, 0}
	case facing:
		gap := uniform(rng, .03, .2)
		if !it.hasFront() {
			gap += .3 // legroom
		}
		return t, vec{middle + uniform(rng, -.2, .2), h.Max[1] + gap, 0}
	case around:
		if h.Size()[0] > 1.6 {
			middle += seeded.Pick(rng, -.42, .42)
		}
		return t, vec{middle + uniform(rng, -.05, .05), h.Max[1] + uniform(rng, .02, .12), 0}
	case opposite:
		return t, vec{middle + uniform(rng, -.3, .3), back, 0}
	case over:
		return t, vec{middle, back, max(it.lift, h.Max[2]+.2)}
	case below:
		return t, vec{uniform(rng, h.Min[0], h.Max[0]-w), uniform(rng, h.Min[1], h.Max[1]-d), 0}
	default:
		return t, it.perch(rng, host)
	}
}

// perch draws a place for the item on one of the host's surfaces, in the host's frame.
func (it *item) perch(rng *rand.Rand, host *item) vec {
	need := carries
	if it.spot == within {
		need = shelves
	}
	s := host.surface(rng, need)
	front, back := s.Min[1], s.Max[1]-it.size[1]
	switch it.spot {
	case onBack:
		front = max(front, back-.04)
	case onFront:
		back = min(back, front+.06)
	}
	return vec{uniform(rng, s.Min[0], s.Max[0]-it.size[0]), uniform(rng, front, back), s.Max[2]}
}

// fits reports whether the item is in the room, runs through nothing and blocks nothing. It may
// enter the box of its host, as a bin under a desk does, but none of the host's parts.
func (p *plan) fits(id int, it *item) bool {
	apron := it.apron()
	if !encloses(p.bounds, it.box) || !encloses(p.bounds, apron) {
		return false
	}
	for i := shellItems; i < len(p.items); i++ {
		other := &p.items[i]
		// A coffee table is meant to be in front of its couch, and so is what lies on it.
		welcome := it.spot.rests() && p.items[it.host].host == i
		switch {
		case i == id:
		case i == it.host:
			if slices.ContainsFunc(other.parts, func(q part) bool { return collide(q.box, it.box) }) {
				return false
			}
		case collide(grown(it.box, .015), other.box),
			other.clear > 0 && !welcome && collide(it.box, other.apron()),
			it.clear > 0 && collide(apron, other.box):
			return false
		}
	}
	return true
}
