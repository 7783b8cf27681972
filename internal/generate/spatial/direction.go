package spatial

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Limits on the objects that fix a viewer's frame, in metres.
const (
	landmarkSize = 0.5 // the least extent of what one stands by
	standLength  = 1.6 // the most that what one stands by may be long, or "by it" is no one place
	standHeight  = 1.1 // the most that it may start above the floor
	viewDistance = 1.0 // the least from what one stands by to what one faces
	// sideClearance is the least by which an object lies aside of wherever one may stand.
	sideClearance = 0.3
)

var sides = [2]relations.Relation{relations.Left, relations.Right}

func (a *asker) directions() {
	for i, anchor := range a.unique {
		a.list(key(overOrUnder, 0, anchor), a.related(relations.Above, anchor, relations.On), anchor)
		a.list(key(overOrUnder, 1, anchor), a.related(relations.Under, anchor, relations.Supports), anchor)
		a.whetherAny(anyAbove, anchor, relations.Above, relations.On)
		a.whetherAny(anyUnder, anchor, relations.Under, relations.Supports)
		if anchor.Front != nil && !a.graph.Lexicon().Unreliable(anchor.Label) { // a backpack has no agreed front
			a.sidesOf(anchor)
		}
		for j, other := range a.unique {
			if i < j {
				a.betweenTwo(anchor, other)
			}
			if i != j && anchor.Min[2]-a.floor <= standHeight && framesView(anchor, other) {
				a.view(anchor, other)
			}
		}
	}
}

// sidesOf asks about the sides of an anchor that has a front.
func (a *asker) sidesOf(anchor *thing) {
	for pole, side := range sides {
		a.list(key(besideFront, pole, anchor), a.beside(side, anchor), anchor)
		for _, t := range a.unique {
			if a.graph.Test(t.ID, side, anchor.ID) == relations.Yes {
				a.add(key(frontSide, 0, anchor, t), string(side), ids(anchor, t), a.fact(t, side, anchor))
			}
		}
	}
	for pole, side := range [...]relations.Relation{relations.Front, relations.Behind} {
		a.list(key(frontOrBack, pole, anchor), a.beside(side, anchor), anchor)
	}
}

// beside returns the search for what is near an anchor, on one of its sides.
func (a *asker) beside(side relations.Relation, anchor *thing) search {
	return search{
		grade: func(t *thing) relations.Verdict {
			return min(a.graph.Test(t.ID, relations.Near, anchor.ID), a.graph.Test(t.ID, side, anchor.ID))
		},
		facts: func(t *thing) []scene.Fact {
			return []scene.Fact{a.fact(t, side, anchor), a.fact(t, relations.Near, anchor)}
		},
	}
}

// nearestOn returns the search for the nearest thing on one side of a viewer. The nearest that is
// plainly on that side carries the question. Whatever else is on that side answers too, unless a plain
// one beats it by a lead both from edge to edge and from middle to middle.
func (a *asker) nearestOn(side relations.Relation, stand, face *thing) search {
	const lead, reach = 0.2, 1.5 // metres
	gap := func(t *thing) float64 { return a.graph.Distance(t.ID, stand.ID) }
	var plain []*thing
	var nearest *thing
	for _, t := range a.things {
		if !t.Shell && t != stand && clearlyAside(t, stand, face) && a.graph.Test(t.ID, side, stand.ID, face.ID) == relations.Yes {
			if plain = append(plain, t); gap(t) <= reach && (nearest == nil || gap(t) < gap(nearest)) {
				nearest = t
			}
		}
	}
	return search{
		grade: func(t *thing) relations.Verdict {
			beats := func(u *thing) bool { return gap(t) > gap(u)+lead && apart(t, stand) > apart(u, stand)+lead }
			switch {
			case t == nearest:
				return relations.Yes
			case nearest == nil, slices.ContainsFunc(plain, beats), !a.graph.Test(t.ID, side, stand.ID, face.ID).Holds():
				return relations.No
			}
			return relations.BarelyYes
		},
		facts: func(t *thing) []scene.Fact { return []scene.Fact{a.fact(t, side, stand, face)} },
	}
}

// apart is the distance between the middles of two boxes, on the floor plane.
func apart(a, b *thing) float64 { return a.Center().Sub(b.Center()).Vec2().Len() }

func (a *asker) betweenTwo(first, second *thing) {
	a.list(key(between, 0, first, second), search{
		grade: func(t *thing) relations.Verdict {
			grade := a.graph.Test(t.ID, relations.Between, first.ID, second.ID)
			if first.Center().Sub(t.Center()).Vec2().Dot(second.Center().Sub(t.Center()).Vec2()) >= 0 {
				return min(grade, relations.BarelyYes) // it does not have their middles on opposite sides
			}
			return grade
		},
		facts: func(t *thing) []scene.Fact { return []scene.Fact{a.fact(t, relations.Between, first, second)} },
	}, first, second)
}

// view asks about the left and right of someone who stands by one thing and faces another, or turns
// around. Facts are always in the frame of the one who faces it, so turning around swaps their side.
func (a *asker) view(stand, face *thing) {
	for i, side := range sides {
		toward, away := viewerLeft, viewerRight
		if side == relations.Right {
			toward, away = away, toward
		}
		before := len(a.questions)
		a.list(key(toward, 0, stand, face), a.nearestOn(side, stand, face), stand, face)
		if len(a.questions) > before {
			turned := a.questions[before]
			turned.Key = key(away, 1, stand, face)
			a.questions = append(a.questions, turned)
		}
		for _, t := range a.unique {
			if clearlyAside(t, stand, face) && a.graph.Test(t.ID, side, stand.ID, face.ID) == relations.Yes {
				objects, facts := ids(stand, face, t), []scene.Fact{a.fact(t, side, stand, face)}
				a.add(key(viewerSide, 0, stand, face, t), string(side), objects, facts...)
				a.add(key(viewerSide, 1, stand, face, t), string(sides[1-i]), objects, facts...)
			}
		}
	}
}

// framesView reports whether "by stand, facing face" gives one place and one heading.
func framesView(stand, face *thing) bool {
	return max(stand.length(), stand.Size()[2]) >= landmarkSize && refer.Noticeable(face.Object) && stand.length() <= standLength &&
		apart(stand, face) >= max(viewDistance, face.length(), stand.length())
}

// clearlyAside reports whether t is to one side of the line of sight from every part of stand.
func clearlyAside(t, stand, face *thing) bool {
	ahead, d := face.Center().Sub(stand.Center()).Vec2().Normalize(), t.Center().Sub(stand.Center())
	return math.Abs(ahead[0]*d[1]-ahead[1]*d[0]) >= stand.length()/2+sideClearance
}
