package spatial

import (
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func (a *asker) containments() {
	for _, t := range a.unique {
		a.list(key(contents, 0, t), a.related(relations.Inside, t), t)
		a.list(key(container, 0, t), a.related(relations.Contains, t), t)
		a.whether(isInside, t, relations.Inside)
	}
}

func (a *asker) contacts() {
	for _, t := range a.unique {
		a.list(key(stacked, 0, t), a.related(relations.On, t), t)
		support := a.related(relations.Supports, t)
		support.shells = relations.Yes
		a.list(key(stacked, 1, t), support, t)
		a.whether(isOn, t, relations.On)
	}
}

// whether asks if the subject is on or in each other thing. A "no" rests on the fact that it is on or
// in something else, and needs a gap between the two.
func (a *asker) whether(f *family, subject *thing, r relations.Relation) {
	const gap = 0.3 // metres
	var elsewhere []scene.Fact
	for _, t := range a.things {
		for _, place := range [...]relations.Relation{relations.On, relations.Inside} {
			if elsewhere == nil && a.graph.Test(subject.ID, place, t.ID) == relations.Yes {
				elsewhere = []scene.Fact{a.fact(subject, place, t)}
			}
		}
	}
	for _, t := range a.unique {
		switch verdict := a.graph.Test(subject.ID, r, t.ID); {
		case verdict == relations.Yes:
			a.add(key(f, 0, subject, t), "yes", ids(subject, t), a.fact(subject, r, t))
		case verdict == relations.No && elsewhere != nil && a.graph.Distance(subject.ID, t.ID) >= gap:
			a.add(key(f, 0, subject, t), "no", ids(subject, t), elsewhere...)
		}
	}
}

func (a *asker) distances() {
	for _, anchor := range a.unique {
		a.list(key(nextTo, 0, anchor), a.related(relations.Near, anchor), anchor)
		for _, near := range a.unique {
			if a.graph.Test(near.ID, relations.Near, anchor.ID) != relations.Yes {
				continue
			}
			facts := []scene.Fact{a.fact(near, relations.Near, anchor)}
			for _, far := range a.unique {
				if far == near || far == anchor || !a.plainlyFarther(far, near, anchor) {
					continue
				}
				first, second := byName(near, far)
				objects := ids(anchor, first, second)
				a.add(key(closer, 0, anchor, first, second), near.name, objects, facts...)
				a.add(key(closer, 1, anchor, first, second), far.name, objects, facts...)
			}
		}
	}
}

// plainlyFarther reports whether far loses both from edge to edge and from middle to middle.
func (a *asker) plainlyFarther(far, near, anchor *thing) bool {
	const lead = 0.5 // metres
	apart := func(t *thing) float64 { return t.Center().Sub(anchor.Center()).Len() }
	return !a.graph.Test(far.ID, relations.Near, anchor.ID).Holds() && apart(far)-apart(near) >= lead &&
		a.graph.Distance(far.ID, anchor.ID)-a.graph.Distance(near.ID, anchor.ID) >= lead
}

// byName puts two options in an order that says nothing about which is right.
func byName(a, b *thing) (first, second *thing) {
	if b.name < a.name {
		return b, a
	}
	return a, b
}
