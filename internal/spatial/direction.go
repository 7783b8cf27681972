package spatial

import (
	"math"

	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Limits on the objects that fix a viewer's frame, in metres.
const (
	landmarkSize = 0.5 // the least extent of what one stands by or faces
	standLength  = 1.3 // the most that what one stands by may be long, or "by it" is no one place
	viewDistance = 1.5 // the least from what one stands by to what one faces
	// sideClearance is the least by which an object lies aside of wherever one may stand.
	sideClearance = 0.3
)

var sides = [2]relations.Relation{relations.Left, relations.Right}

func (a *asker) directions() {
	for i, anchor := range a.unique {
		a.list(key(overOrUnder, 0, anchor), a.related(relations.Above, anchor, relations.On), anchor)
		a.list(key(overOrUnder, 1, anchor), a.related(relations.Under, anchor, relations.Supports), anchor)
		if anchor.Front != nil {
			a.sidesOf(anchor)
		}
		for j, other := range a.unique {
			if i < j {
				a.betweenTwo(anchor, other)
			}
			if i != j && framesView(anchor, other) {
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

// beside returns the search for what is near the first anchor, on one side.
func (a *asker) beside(side relations.Relation, anchors ...*thing) search {
	frame := ids(anchors...)
	return search{
		grade: func(t *thing) relations.Verdict {
			near := a.graph.Test(t.ID, relations.Near, frame[0])
			if near == relations.No {
				return near
			}
			grade := a.graph.Test(t.ID, side, frame...)
			switch {
			case grade == relations.Unknown: // too close to the viewer to have a bearing
				return min(near, relations.BarelyNo)
			case len(anchors) == 2 && !(clearlyAside(t, anchors[0], anchors[1]) && sameHeight(t, anchors[0])):
				return min(near, grade, relations.BarelyYes)
			}
			return min(near, grade)
		},
		facts: func(t *thing) []scene.Fact {
			return []scene.Fact{a.fact(t, side, anchors...), a.fact(t, relations.Near, anchors[0])}
		},
	}
}

func (a *asker) betweenTwo(first, second *thing) {
	a.list(key(between, 0, first, second), search{
		grade: func(t *thing) relations.Verdict { return a.graph.Test(t.ID, relations.Between, first.ID, second.ID) },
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
		a.list(key(toward, 0, stand, face), a.beside(side, stand, face), stand, face)
		if len(a.questions) > before {
			turned := a.questions[before]
			turned.Key = key(away, 1, stand, face)
			a.questions = append(a.questions, turned)
		}
		for _, t := range a.unique {
			if isLandmark(t) && clearlyAside(t, stand, face) && a.graph.Test(t.ID, side, stand.ID, face.ID) == relations.Yes {
				objects, facts := ids(stand, face, t), []scene.Fact{a.fact(t, side, stand, face)}
				a.add(key(viewerSide, 0, stand, face, t), string(side), objects, facts...)
				a.add(key(viewerSide, 1, stand, face, t), string(sides[1-i]), objects, facts...)
			}
		}
	}
}

func isLandmark(t *thing) bool { return max(t.length(), t.Max[2]-t.Min[2]) >= landmarkSize }

// framesView reports whether "by stand, facing face" gives one place and one heading.
func framesView(stand, face *thing) bool {
	apart := face.Center().Sub(stand.Center()).Vec2().Len()
	return isLandmark(stand) && isLandmark(face) && stand.length() <= standLength && apart >= max(viewDistance, face.length())
}

// clearlyAside reports whether t is to one side of the line of sight from every part of stand.
func clearlyAside(t, stand, face *thing) bool {
	ahead, d := face.Center().Sub(stand.Center()).Vec2().Normalize(), t.Center().Sub(stand.Center())
	return math.Abs(ahead[0]*d[1]-ahead[1]*d[0]) >= stand.length()/2+sideClearance
}

func sameHeight(a, b *thing) bool { return a.Min[2] < b.Max[2] && b.Min[2] < a.Max[2] }
