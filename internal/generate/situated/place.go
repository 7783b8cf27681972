package situated

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// What the words for a place mean, in metres.
const (
	beside         = 0.6 // the most from a standpoint to what it is next to
	besideLoose    = 0.8 // the most that a reader may take that for
	longest        = 1.6 // next to anything longer is no one place
	lowest         = 1.2 // one does not stand next to, or between, things that start higher up
	widest         = 4.0 // the most between two things that one stands between
	leeway         = 0.3 // how far a reader may be from halfway
	roomLeeway     = 0.5 // and from the middle of a room
	largestRoom    = 8.0 // the longest room whose middle can be judged that well
	deepest        = 0.9 // the most that a thing may stand out from a wall for the wall to tell its front
	shortestBacked = 0.8 // a shorter thing, such as a ladder, may only be leaning there
	step           = 0.1 // between the points that are tried
)

// mostSpots is how many of the free points next to a thing are tried as standpoints.
const mostSpots = 8

// A place is somewhere that words can name.
type place struct {
	form    string
	by      *thing   // what one is next to, or has at one's back; nil in the middle of the room
	facing  *thing   // nil where one may face anything
	square  *float64 // the heading, where one stands square to a thing's front wherever one is
	spots   []point  // free floor that the words plainly fit
	allowed []point  // wherever a reader of the words might stand
}

func (r *Room) places(seed uint64) (places []place) {
	low := lists.Filter(r.things, func(t *thing) bool { return t.Unique() && t.Min[2] <= r.level+lowest })
	places = append(places, r.middle())
	for _, by := range low {
		if by.plan.Length <= longest {
			p := r.nextTo(by)
			seeded.Shuffle(seeded.Rand(seed, "spots", r.scene.ID, by.Name), p.spots)
			p.spots = p.spots[:min(len(p.spots), mostSpots)]
			places = append(places, p)
		}
		places = append(places, r.before(by))
		for _, facing := range low {
			if r.distinct(facing, by) {
				places = append(places, r.between(facing, by))
			}
		}
	}
	return lists.Filter(places, func(p place) bool { return len(p.spots) > 0 })
}

func (r *Room) nextTo(t *thing) place {
	p := place{form: nextToForm, by: t}
	steps := int((math.Hypot(t.plan.Length, t.plan.Width)/2+besideLoose)/step) + 1
	for i := -steps; i <= steps; i++ {
		for j := -steps; j <= steps; j++ {
			at := point{toCentimetre(t.plan.Center[0] + float64(i)*step), toCentimetre(t.plan.Center[1] + float64(j)*step)}
			if reach := rangeTo(at, t.plan); reach <= besideLoose && r.open(at) && r.sees(at, t) {
				if p.allowed = append(p.allowed, at); reach <= beside && r.free(at) {
					p.spots = append(p.spots, at)
				}
			}
		}
	}
	return p
}

// between has its one spot on the line between the things' middles, as far from the one's edge as from the
// other's. A reader may also go halfway from middle to middle.
func (r *Room) between(a, b *thing) place {
	p, from, to := place{form: betweenForm, by: b, facing: a}, point(a.plan.Center), point(b.plan.Center)
	byMiddles := from.Add(to).Mul(0.5)
	for range 20 {
		if half := from.Add(to).Mul(0.5); rangeTo(half, a.plan) < rangeTo(half, b.plan) {
			from = half
		} else {
			to = half
		}
	}
	if at := (point{toCentimetre(from[0]), toCentimetre(from[1])}); rangeTo(at, a.plan) <= widest/2 && r.free(at) && r.sees(at, b) {
		p.spots, p.allowed = []point{at}, slices.Concat(around(at, leeway), lists.Filter(around(byMiddles, leeway), r.open))
	}
	return p
}

func (r *Room) middle() place {
	p := place{form: middleForm}
	if len(r.floors) != 1 || r.floors[0].Length > largestRoom || r.floors[0].Length > 2*r.floors[0].Width {
		return p
	}
	if at := (point{toCentimetre(r.floors[0].Center[0]), toCentimetre(r.floors[0].Center[1])}); r.free(at) {
		p.spots, p.allowed = []point{at}, lists.Filter(around(at, roomLeeway), r.open)
	}
	return p
}

// before has its spot out from the middle of a thing's front. A reader may stand anywhere along that front.
func (r *Room) before(t *thing) place {
	p := place{form: frontForm, by: t, facing: t}
	out, known := r.frontOf(t)
	if !known {
		return p
	}
	along, aside := direction(t.plan.Angle), point{-out[1], out[0]}
	reach := func(d point) float64 {
		return (math.Abs(d.Dot(along))*t.plan.Length + math.Abs(cross(d, along))*t.plan.Width) / 2
	}
	at := func(away, across float64) point {
		q := point(t.plan.Center).Add(out.Mul(reach(out) + away)).Add(aside.Mul(across * reach(aside)))
		return point{toCentimetre(q[0]), toCentimetre(q[1])}
	}
	heading := relations.Facing(out, point{}).Heading
	p.square, p.spots = &heading, lists.Filter([]point{at(0.5, 0), at(0.4, 0), at(0.3, 0), at(beside, 0)}, r.free)
	for _, across := range [...]float64{-1, 0, 1} {
		p.allowed = append(p.allowed, lists.Filter([]point{at(elbowRoom, across), at(besideLoose, across)}, r.open)...)
	}
	return p
}

// frontOf returns the way that a thing faces: as its source says, or else away from the wall that its long side is against.
func (r *Room) frontOf(t *thing) (out point, known bool) {
	if !t.Certain { // a backpack has no agreed front
		return out, false
	}
	if t.Front != nil && *t.Front != [2]float64{} {
		return point(*t.Front).Normalize(), true
	}
	if !r.lexicon.Fixed(t.Label) && t.plan.Length < shortestBacked || t.plan.Width > deepest || t.plan.Length < 1.3*t.plan.Width {
		return out, false
	}
	across := direction(t.plan.Angle + math.Pi/2)
	for _, out := range [...]point{across, across.Mul(-1)} {
		back := point(t.plan.Center).Sub(out.Mul(t.plan.Width / 2))
		if !r.open(back.Sub(out.Mul(beside))) && slices.ContainsFunc(r.walls, func(w scene.Footprint) bool {
			return w.Width <= thinWall && rangeTo(back, w) <= elbowRoom && math.Abs(direction(w.Angle).Dot(out)) < 0.2
		}) && r.open(back.Add(out.Mul(t.plan.Width+leeway))) {
			return out, true
		}
	}
	return out, false
}

// facingFrom returns the standpoint of someone at a point of the place who faces a thing.
func (p *place) facingFrom(at point, t *thing) relations.Standpoint {
	if p.square != nil {
		return relations.Standpoint{At: at, Heading: *p.square}
	}
	return relations.Facing(at, t.plan.Center)
}
