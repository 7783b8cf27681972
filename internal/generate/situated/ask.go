package situated

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// How far things are from a standpoint, in metres.
const (
	nearestFaced = 1.0 // the least to the middle of what one faces, or a step would turn the heading
	nearestAsked = 0.5 // the least to the edge of what is asked about
	farthest     = 6.0 // the most to either
)

// A key is all that the words of a question depend on.
type key struct{ form, by, facing, target string }

// A Question asks where a thing is from one standpoint.
type Question struct {
	room               *Room
	form               string
	by, facing, target *thing // only the target, where someone else's words tell the standpoint
	stand              relations.Standpoint
	side               int // the answer at the standpoint's own heading, among [relations.Sides]
}

func (q *Question) key() key {
	k := key{form: q.form, facing: q.facing.Name, target: q.target.Name}
	if q.by != nil {
		k.by = q.by.Name
	}
	return k
}

// Ask returns the questions that the room answers from standpoints of our own.
func (r *Room) Ask(seed uint64) (questions []*Question) {
	for _, p := range r.places(seed) {
		for _, facing := range r.things {
			if facing != p.facing && (p.facing != nil || !r.distinct(facing, p.by)) ||
				slices.ContainsFunc(p.allowed, func(at point) bool { return len(facing.contenders(at)) > 0 }) {
				continue
			}
			var stands []relations.Standpoint
			for _, at := range p.spots {
				if s, ok := r.face(&p, at, facing); ok {
					stands = append(stands, s)
				}
			}
			for _, target := range r.things {
				if len(stands) == 0 || !r.distinct(target, p.by) || !r.distinct(target, facing) || stacked(target.plan, facing.plan) ||
					p.form == betweenForm && stacked(target.plan, p.by.plan) {
					continue
				}
				if s, side, ok := r.prove(&p, stands, facing, target); ok {
					questions = append(questions, &Question{r, p.form, p.by, facing, target, s, side})
				}
			}
		}
	}
	return questions
}

// distinct reports whether neither thing's name could mean the other. The second may be nil.
func (r *Room) distinct(a, b *thing) bool {
	return b == nil || a.Object != b.Object && refer.Match(r.lexicon, a.Name, b.Name) == refer.Unrelated
}

// stacked reports whether one thing is over, or nearly over, the other. Where the one is then tells where the other is,
// as a sink does of a mirror, with no need to look.
func stacked(a, b scene.Footprint) bool {
	return min(rangeTo(a.Center, b), rangeTo(b.Center, a)) < nearestAsked
}

// face turns toward a thing, and reports whether "facing it" then says which way one faces.
func (r *Room) face(p *place, at point, t *thing) (relations.Standpoint, bool) {
	s, reach := p.facingFrom(at, t), at.Sub(t.plan.Center).Len()
	s.Heading = math.Mod(math.Round(s.Heading)+360, 360)
	return s, r.sees(at, t) && (p.square != nil ||
		reach >= max(nearestFaced, t.plan.Length/2) && reach <= farthest && s.Side(t.plan, relations.Front) == relations.Yes)
}

// prove finds a standpoint from which the target is plainly on one side. It must be on that side too for
// everyone who stands where the words allow, and faces the same thing.
func (r *Room) prove(p *place, stands []relations.Standpoint, facing, target *thing) (_ relations.Standpoint, side int, ok bool) {
	for _, s := range stands {
		if side, ok = r.plainSide(s, target); ok {
			return s, side, !slices.ContainsFunc(p.allowed, func(at point) bool {
				return !target.onSide(p.facingFrom(at, facing), side)
			})
		}
	}
	return relations.Standpoint{}, 0, false
}

func (r *Room) plainSide(s relations.Standpoint, t *thing) (side int, ok bool) {
	side = int(math.Round(s.Bearing(t.plan.Center)/90)+4) % 4
	reach := s.Range(t.plan)
	return side, reach >= nearestAsked && reach <= farthest && s.Side(t.plan, relations.Sides()[side]) == relations.Yes &&
		len(t.contenders(s.At)) == 0 && r.sees(s.At, t)
}
