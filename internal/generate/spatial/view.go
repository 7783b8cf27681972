package spatial

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Limits on a viewer's frame and on what is seen from it, in metres.
const (
	landmarkSize = 0.5 // the least extent of what one stands by
	standLength  = 1.6 // the most that what one stands by may be long, or "by it" is no one place
	standHeight  = 1.1 // the most that it may start above the floor
	viewDistance = 1.0 // the least from what one stands by to what one faces
	// sideClearance is the least by which an object lies aside of wherever one may stand.
	sideClearance = 0.3
	nearestReach  = 2.5  // the most from what one stands by to the nearest thing on a side
	nearestLead   = 0.25 // the least by which that thing is nearer than any other
)

// nearestPrefix starts the name of a landmark that is told from its class by being the nearest.
const nearestPrefix = "nearest "

// A neighbor is a thing with its distances from what the viewer stands by. People measure in several ways.
type neighbor struct {
	*thing
	byEdge   float64 // from edge to edge
	byMiddle float64 // from middle to middle, on the floor plane
	byReach  float64 // from the viewer's middle to its box, on the floor plane
}

// leads reports whether n is plainly nearer than other, however that is measured.
func (n *neighbor) leads(other *neighbor) bool {
	return min(other.byEdge-n.byEdge, other.byMiddle-n.byMiddle, other.byReach-n.byReach) >= nearestLead
}

// A view is the frame of someone who stands by one thing and faces another.
type view struct {
	stand, face *thing
	out         mgl64.Vec2 // the unit vector to the side in question
}

// aside is how far the middle of t lies to that side of the line of sight.
func (v *view) aside(t *thing) float64 { return t.middle.Sub(v.stand.middle).Dot(v.out) }

// clearance is how far aside a thing must be for it to be on that side from every part of the stand.
func (v *view) clearance() float64 { return v.stand.length()/2 + sideClearance }

// mayCount reports whether anyone could take t to be on that side: its middle is, at whatever angle, or
// it reaches well into that side.
func (v *view) mayCount(t *thing) bool {
	aside := v.aside(t)
	return aside > 0 || aside+(math.Abs(v.out[0])*(t.Max[0]-t.Min[0])+math.Abs(v.out[1])*(t.Max[1]-t.Min[1]))/2 >= v.clearance()
}

// viewsFrom asks about the left and right of someone who stands by a thing and faces another, or turns
// around. Facts are always in the frame of the one who faces it, so turning around swaps their side.
func (a *asker) viewsFrom(stand *thing) {
	if stand.Min[2]-a.floor > standHeight || max(stand.length(), stand.Height()) < landmarkSize || stand.length() > standLength {
		return
	}
	around := a.neighbors(stand)
	landmarks := a.landmarks(stand, around)
	for _, face := range landmarks {
		if !refer.Noticeable(face.Object) || apart(stand, face) < max(viewDistance, face.length(), stand.length()) {
			continue
		}
		ahead := face.middle.Sub(stand.middle).Normalize()
		left := mgl64.Vec2{-ahead[1], ahead[0]}
		for i, out := range [...]mgl64.Vec2{left, left.Mul(-1)} {
			v, side := &view{stand, face, out}, sides[i]
			if t := a.nearestOn(v, side, around); t != nil && face.naming == nil && a.graph.Scene().Exhaustive() {
				forms := [...]*family{viewerLeft, viewerRight}
				objects, fact := ids(stand, face, t), a.fact(t, side, stand, face)
				a.add(key(forms[i], 0, stand, face), t.Name, objects, fact)
				a.add(key(forms[1-i], 1, stand, face), t.Name, objects, fact)
			}
			for _, t := range landmarks {
				if t.ID != face.ID && a.plainlyOn(v, side, t) {
					objects, facts := ids(stand, face, t), append(append([]scene.Fact{a.fact(t, side, stand, face)}, face.naming...), t.naming...)
					a.add(key(viewerSide, 0, stand, face, t), string(side), objects, facts...)
					a.add(key(viewerSide, 1, stand, face, t), string(sides[1-i]), objects, facts...)
				}
			}
		}
	}
}

// landmarks returns what a viewer can name: the unique things and, when asking widely, "the nearest table".
// That one plainly leads everything that could be called a table, desks included. A lone table has both names,
// so that its room can be set against one with several.
func (a *asker) landmarks(stand *thing, around []neighbor) []*thing {
	if !a.widely {
		return a.unique
	}
	landmarks, lexicon, seen := slices.Clone(a.unique), a.graph.Lexicon(), map[string]bool{}
	for i := range around {
		n := &around[i]
		if seen[n.Name] {
			continue
		}
		if seen[n.Name] = true; !n.Certain || n.Fixed || !n.CanName(n.Object) || !a.graph.Scene().Covers(lexicon, n.Name) {
			continue
		}
		contested := slices.ContainsFunc(around, func(other neighbor) bool {
			return other.thing != n.thing && !n.leads(&other) && lexicon.Related(other.Label, n.Name)
		}) || slices.ContainsFunc(a.unranked, func(label string) bool { return lexicon.Related(label, n.Name) })
		if f := a.fact(n.thing, relations.Closest, stand); !contested && a.plain(f) {
			nearest, noun := *n.thing, *n.Noun
			noun.Name = nearestPrefix + noun.Name
			nearest.Noun, nearest.naming = &noun, []scene.Fact{f}
			landmarks = append(landmarks, &nearest)
		}
	}
	return landmarks
}

// neighbors returns all but the walls, floor and ceiling, the nearest from edge to edge first.
func (a *asker) neighbors(stand *thing) []neighbor {
	around := make([]neighbor, 0, len(a.things))
	for _, t := range a.things {
		if t == stand || t.Shell {
			continue
		}
		var outside mgl64.Vec2
		for axis, at := range stand.middle {
			outside[axis] = max(0, t.Min[axis]-at, at-t.Max[axis])
		}
		fromMiddle := outside.Len()
		if b := t.Oriented; b != nil {
			fromMiddle = b.Distance(stand.middle.Vec3(b.Center[2]))
		}
		around = append(around, neighbor{t, a.graph.Distance(t.ID, stand.ID), apart(t, stand), fromMiddle})
	}
	slices.SortFunc(around, func(x, y neighbor) int { return cmp.Or(cmp.Compare(x.byEdge, y.byEdge), x.ID-y.ID) })
	return around
}

func (a *asker) plainlyOn(v *view, side relations.Relation, t *thing) bool {
	return v.aside(t) >= v.clearance() && a.graph.Test(t.ID, side, v.stand.ID, v.face.ID) == relations.Yes
}

// nearestOn returns the one right answer to "what is nearest on that side", or nil if there is none. It is
// plainly on that side, and leads everything of another name that could be taken to be there.
func (a *asker) nearestOn(v *view, side relations.Relation, around []neighbor) *thing {
	return nearestOf(around, func(n *neighbor) bool { return n.thing != v.face && v.mayCount(n.thing) }, func(n *neighbor) bool {
		return a.plainlyOn(v, side, n.thing)
	})
}

// nearestOf returns the first of the neighbours that contend, if it is a sound answer, is within reach
// and leads every contender of another name. Otherwise it returns nil.
func nearestOf(around []neighbor, contends, sound func(*neighbor) bool) *thing {
	var nearest *neighbor
	for i := range around {
		switch n := &around[i]; {
		case !contends(n):
		case nearest == nil:
			if nearest = n; n.Vague || n.byEdge > nearestReach || !sound(n) {
				return nil
			}
		case n.Name != nearest.Name && !nearest.leads(n):
			return nil
		}
	}
	if nearest == nil {
		return nil
	}
	return nearest.thing
}
