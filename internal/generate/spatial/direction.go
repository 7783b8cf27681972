package spatial

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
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
		for _, other := range a.unique[i+1:] {
			a.betweenTwo(anchor, other)
		}
		a.viewsFrom(anchor)
	}
}

// sidesOf asks about the sides of an anchor that has a front.
func (a *asker) sidesOf(anchor *thing) {
	for pole, side := range sides {
		a.list(key(besideFront, pole, anchor), a.beside(side, anchor), anchor)
		for _, t := range a.unique {
			if a.grades(side, anchor)[t.index] == relations.Yes {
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
	near, aside := a.grades(relations.Near, anchor), a.grades(side, anchor)
	return search{
		grade: func(t *thing) relations.Verdict { return min(near[t.index], aside[t.index]) },
		fair: func(t *thing) bool {
			return aside[t.index] == relations.Yes && a.graph.Distance(t.ID, anchor.ID) <= fairGap
		},
		facts: func(t *thing) []scene.Fact {
			return []scene.Fact{a.fact(t, side, anchor), a.fact(t, relations.Near, anchor)}
		},
	}
}

// apart is the distance between the middles of two boxes, on the floor plane.
func apart(a, b *thing) float64 { return a.middle.Sub(b.middle).Len() }

func (a *asker) betweenTwo(first, second *thing) {
	amid := func(t *thing) bool { return first.middle.Sub(t.middle).Dot(second.middle.Sub(t.middle)) < 0 }
	if !slices.ContainsFunc(a.things, func(t *thing) bool {
		return !t.Shell && amid(t) && a.graph.Test(t.ID, relations.Between, first.ID, second.ID) == relations.Yes
	}) {
		return // as for most pairs, and this tests far fewer things than the list would
	}
	a.list(key(between, 0, first, second), search{
		grade: func(t *thing) relations.Verdict {
			grade := a.graph.Test(t.ID, relations.Between, first.ID, second.ID)
			if !amid(t) {
				return min(grade, relations.BarelyYes) // it does not have their middles on opposite sides
			}
			return grade
		},
		facts: func(t *thing) []scene.Fact { return []scene.Fact{a.fact(t, relations.Between, first, second)} },
	}, first, second)
}
