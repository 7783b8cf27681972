package spatial

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// clearGap is the least distance, in metres, between two things of which a question says "no".
const clearGap = 0.3

// fairGap is the most, in metres, between two things that an answer calls near or beside each other.
const fairGap = 0.6

// shut are things whose inside no scan sees. What lies within the box of one is stuck on its door.
var shut = english.NewSet("refrigerator fridge freezer")

func (a *asker) containments() {
	for _, t := range a.unique {
		holder := a.related(relations.Contains, t)
		contains := holder.grade
		holder.grade = func(u *thing) relations.Verdict {
			grade := contains(u)
			if grade == relations.Yes && shut[u.Head] {
				return relations.BarelyYes
			}
			return grade
		}
		a.list(key(container, 0, t), holder, t)
		if !shut[t.Head] {
			a.list(key(contents, 0, t), a.related(relations.Inside, t), t)
			a.whetherAny(anyInside, t, relations.Inside)
		}
	}
}

func (a *asker) contacts() {
	for _, t := range a.unique {
		a.list(key(stacked, 0, t), a.related(relations.On, t), t)
		support := a.related(relations.Supports, t)
		support.shells = relations.Yes
		a.list(key(stacked, 1, t), support, t)
		a.whetherAny(anyOn, t, relations.On)
	}
}

// whetherAny asks, of each class in the scene, if one of its members stands in a relation to the
// anchor. A "no" rests on their count: every one fails by a margin, also in the looser relations.
func (a *asker) whetherAny(f *family, anchor *thing, r relations.Relation, looser ...relations.Relation) {
	s := a.related(r, anchor, looser...)
	for _, members := range a.classes {
		if members[0] == anchor {
			continue
		}
		best, grade := members[0], s.grade(members[0])
		for _, t := range members[1:] {
			if g := s.grade(t); g > grade {
				best, grade = t, g
			}
		}
		k := key(f, 0, members[0], anchor)
		touches := func(t *thing) bool { return a.graph.Distance(t.ID, anchor.ID) < clearGap }
		if grade == relations.Yes {
			a.add(k, "yes", ids(anchor, best), s.facts(best)...)
		} else if grade == relations.No && !slices.ContainsFunc(members, touches) && a.plainCount(members) {
			a.add(k, "no", append(ids(anchor), ids(members...)...), a.count(members))
		}
	}
}

func (a *asker) distances() {
	for _, anchor := range a.unique {
		near := a.related(relations.Near, anchor)
		near.fair = func(t *thing) bool { return a.graph.Distance(t.ID, anchor.ID) <= fairGap }
		a.list(key(nextTo, 0, anchor), near, anchor)
		a.whetherAny(anyNear, anchor, relations.Near)
		for _, near := range a.unique {
			if near != anchor {
				a.closerThanOthers(near, anchor)
			}
		}
	}
}

// closerThanOthers asks which is closer to the anchor, for each thing that loses to near both from edge
// to edge and from middle to middle. The fact is that near is near, or else that it is the only one.
func (a *asker) closerThanOthers(near, anchor *thing) {
	const lead, ratio = 0.5, 1.3 // metres; times
	facts := []scene.Fact{a.fact(near, relations.Near, anchor)}
	if !a.plain(facts[0]) {
		if facts[0] = a.count([]*thing{near}); !a.plainCount([]*thing{near}) {
			return
		}
	}
	beats := func(short, long float64) bool { return long >= max(short+lead, short*ratio) }
	for _, far := range a.unique {
		if far == anchor || !beats(apart(near, anchor), apart(far, anchor)) ||
			!beats(a.graph.Distance(near.ID, anchor.ID), a.graph.Distance(far.ID, anchor.ID)) {
			continue
		}
		first, second := byName(near, far)
		objects := ids(anchor, first, second)
		a.add(key(closer, 0, anchor, first, second), near.Name, objects, facts...)
		a.add(key(closer, 1, anchor, first, second), far.Name, objects, facts...)
	}
}

// byName puts two options in an order that says nothing about which is right.
func byName(a, b *thing) (first, second *thing) {
	if b.Name < a.Name {
		return b, a
	}
	return a, b
}
