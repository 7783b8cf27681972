package dialogue

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/relations"
)

// first draws the question of turns 1 and 5.
func (c *composer) first() bool {
	for _, q := range c.openings() {
		before, after := c.source.answer(q), c.about.view.answer(q)
		if before == nil || after == nil || !c.about.shownBy(q, before, after) {
			continue
		}
		if c.control {
			q = c.decoy(q)
			if before, after = c.source.answer(q), c.shown.view.answer(q); !c.untouched(before, after) {
				continue
			}
		}
		text := c.source.opening(c.rng, q, pointers)
		c.turns[0], c.turns[4] = turn{q, text, after, after.answers[0]}, turn{q, text, before, before.answers[0]}
		return true
	}
	return false
}

// openings lists questions that may show the change.
func (c *composer) openings() (all []*question) {
	t := c.about.thing
	switch c.about.Op {
	case edit.Remove:
		for _, p := range c.source.links(c.rng, t, "", placements) {
			all = append(all, &question{kind: exist, topic: p.anchor, noun: t.noun, relation: p.relation})
		}
	case edit.Swap:
		all = c.namings()
	case edit.Recolor:
		q := question{kind: c.ledger.order(c.rng, []kind{queryColor, verifyColor})[0]}
		if q.kind == verifyColor {
			q.color = seeded.Pick(c.rng, t.color, c.about.Color)
		}
		for _, p := range c.source.paths(c.rng, t, "") {
			all = append(all, &question{kind: q.kind, topic: p, color: q.color})
		}
	}
	return all
}

// mostAside is the most classes that a question leaves aside, to have one answer.
const mostAside = 3

// namings lists questions whose answer may be the swapped object's name, by paths of one or two hops.
// Those that leave the fewest classes aside come first.
func (c *composer) namings() (all []*question) {
	v, t := c.source, c.about.thing
	for _, anchor := range seeded.Shuffled(c.rng, v.with(landmark)) {
		for _, r := range v.identifying() {
			if anchor == t || v.place(t, r, anchor) != relations.Yes {
				continue
			}
			rivals := slices.Concat(v.contenders(t, r, anchor), c.about.view.contenders(c.about.after(t), r, c.about.after(anchor)))
			except, ok := c.aside(rivals, anchor)
			if !ok {
				continue
			}
			for _, p := range v.paths(c.rng, anchor, "") {
				if p.relation == nil || v.find(p.anchor) != t {
					all = append(all, &question{kind: queryObject, topic: p, relation: r, except: except})
					break
				}
			}
		}
	}
	length := func(q *question) int { return len(q.except) + len(strings.Fields(q.topic.String()))/4 }
	slices.SortStableFunc(all, func(a, b *question) int { return length(a) - length(b) })
	return all
}

// aside returns the classes of the rivals, if a question can leave them aside.
func (c *composer) aside(rivals []*thing, anchor *thing) (except []*noun, ok bool) {
	for _, t := range rivals {
		if t.Vague || t.Name == anchor.Name || c.names.Confusable(t.noun, c.about.thing.noun) || c.names.Confusable(t.noun, c.about.noun) {
			return nil, false
		}
		if !hasName(except, t.Name) {
			except = append(except, t.noun)
		}
	}
	return except, len(except) <= mostAside
}

// decoy turns every other control's "Is there a lamp next to it?" to an anchor for which the answer
// is no. Turn 5 would otherwise always be yes.
func (c *composer) decoy(q *question) *question {
	if q.kind != exist || !q.relation.loose || c.existLead <= 0 {
		return q
	}
	for _, t := range c.source.landmarks(c.rng) {
		moved := *q
		moved.topic = c.source.shortPath(t)
		if a := c.source.answer(&moved); a != nil && a.answers[0] == no && !c.names.Confusable(t.noun, q.noun) {
			return &moved
		}
	}
	return q
}
