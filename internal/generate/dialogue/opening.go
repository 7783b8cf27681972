package dialogue

import (
	"cmp"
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
		if q.kind == queryObject && c.names.Confusable(c.about.thing.noun, c.about.view.find(q.sought()).noun) {
			continue
		}
		if len(c.premises(q)) == 0 { // for a control too, or the length of turn 3's path would tell it apart
			continue
		}
		asked := []*question{q}
		if c.control && q.kind == exist {
			asked = c.decoys(q)
		}
		for _, q := range asked {
			if c.control {
				if before, after = c.source.answer(q), c.shown.view.answer(q); !c.untouched(before, after) {
					continue
				}
			}
			if c.guarded() && q.kind == exist && !c.ledger.admitsEnds(q, c.about.Op, after.answers[0], before.answers[0]) {
				continue
			}
			if len(c.premises(q)) == 0 {
				continue
			}
			text := c.source.opening(c.rng, q, pointers)
			c.turns[0], c.turns[4] = turn{q, text, after, after.answers[0]}, turn{q, text, before, before.answers[0]}
			return true
		}
	}
	return false
}

// openings lists questions that may show the change.
func (c *composer) openings() (all []*question) {
	t := c.about.thing
	switch c.about.Op {
	case edit.Remove:
		departures := c.evenFirst(c.sightings(c.source, t), no, yes)
		if !c.guarded() {
			return departures
		}
		if c.ledger.leads[endForm(1, edit.Remove)] < -slack {
			return append(c.namings(), departures...)
		}
		return append(departures, c.namings()...)
	case edit.Swap:
		if !c.guarded() {
			return c.namings()
		}
		// A removal can only turn a yes into a no. Asking after what a swap brought in does the reverse.
		arrivals := c.evenFirst(c.sightings(c.about.view, c.about.after(t)), yes, no)
		if c.ledger.leads[endForm(1, edit.Swap)] >= 0 {
			return append(c.namings(), arrivals...)
		}
		return append(arrivals, c.namings()...)
	}
	// Turn 3 names the old colour, which would settle "Is it white?" at turn 5.
	q := question{kind: queryColor}
	if !c.guarded() && c.ledger.order(c.rng, []kind{queryColor, verifyColor})[0] == verifyColor {
		q = question{kind: verifyColor, color: seeded.Pick(c.rng, t.color, c.about.Color)}
	}
	for _, p := range c.source.paths(c.rng, t, "") {
		all = append(all, &question{kind: q.kind, topic: p, color: q.color})
	}
	return all
}

// guarded reports whether turns 1 and 5 are kept from giving their answers away. Without controls
// they cannot be, and are asked as in the paper.
func (s *sampler) guarded() bool { return s.quota.controls > 0 }

// sightings lists the questions "Is there a lamp next to it?" to which t makes the answer yes. "Is
// there a lamp on it?" has no likely counterpart with the answer no, which a control needs.
func (c *composer) sightings(v *view, t *thing) (all []*question) {
	for _, p := range v.links(c.rng, t, "", placements) {
		if p.relation.loose || !c.guarded() {
			all = append(all, &question{kind: exist, topic: p.anchor, noun: t.noun, relation: p.relation})
		}
	}
	return all
}

// evenFirst sorts questions by how much they would even out the set, with these answers at turns 1 and 5.
func (c *composer) evenFirst(all []*question, first, last string) []*question {
	tilts := map[*question]int{}
	for _, q := range all {
		q.seems = c.usual.rate(q)
		tilts[q] = c.ledger.tilt(endForms(q, 1, c.about.Op), first) + c.ledger.tilt(endForms(q, 5, c.about.Op), last)
	}
	slices.SortStableFunc(all, func(a, b *question) int { return tilts[a] - tilts[b] })
	return all
}

// mostAside is the most classes that a question leaves aside, to have one answer.
const mostAside = 3

// namings lists questions whose answer may be the edited object's name, by paths of one or two hops.
// Those that leave the fewest classes aside come first.
func (c *composer) namings() (all []*question) {
	v, t := c.source, c.about.thing
	for _, anchor := range seeded.Shuffled(c.rng, v.with(landmark)) {
		for _, r := range v.identifying() {
			if anchor == t || v.place(t, r, anchor) != relations.Yes {
				continue
			}
			except, ok := v.classes(slices.Concat(v.contenders(t, r, anchor), c.about.rivals(r, anchor)), anchor, t.noun, cmp.Or(c.about.noun, t.noun))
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

// classes returns those of the rivals, if a question can leave them aside and still have the answers.
func (v *view) classes(rivals []*thing, anchor *thing, answers ...*noun) (except []*noun, ok bool) {
	for _, t := range rivals {
		if t.Vague || t.Name == anchor.Name || slices.ContainsFunc(answers, func(n *noun) bool { return v.names.Confusable(t.noun, n) }) {
			return nil, false
		}
		if !hasName(except, t.Name) {
			except = append(except, t.noun)
		}
	}
	return except, len(except) <= mostAside
}

// decoys lists what a control may ask in place of q, so that turn 5 is yes as often as no. There a
// removal has yes, so its control asks after the same class where there is none. A swap has no, so
// its control asks after something that is there. Where controls are the greater part, some keep q.
func (c *composer) decoys(q *question) (all []*question) {
	v, lead := c.source, c.ledger.leads[endForm(5, c.about.Op)]
	if c.about.Op == edit.Remove && lead < -controlSlack || c.about.Op == edit.Swap && lead > controlSlack {
		return []*question{q}
	}
	if c.about.Op == edit.Swap {
		for _, t := range seeded.Shuffled(c.rng, v.with(editable)) {
			if !c.names.Confusable(t.noun, c.about.thing.noun) {
				all = append(all, c.sightings(v, t)...)
			}
		}
		all = slices.DeleteFunc(all, func(d *question) bool { return d.relation != q.relation || v.find(d.topic) == c.about.thing })
		return c.evenFirst(all, yes, yes)
	}
	for _, t := range v.landmarks(c.rng) {
		moved := *q
		moved.topic = v.shortPath(t)
		if a := v.answer(&moved); a != nil && a.answers[0] == no && !c.names.Confusable(t.noun, q.noun) {
			all = append(all, &moved)
		}
	}
	return c.evenFirst(all, no, no)
}
