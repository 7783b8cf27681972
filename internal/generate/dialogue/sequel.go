package dialogue

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/record"
)

// second draws turn 2.
func (c *composer) second() bool {
	last, v := c.turns[0].question, c.shown.view
	p := c.proposer(v, last.topic, last)
	if last.kind == queryObject {
		p = c.proposer(v, last.sought(), last)
	}
	kinds := sequels(p)
	if c.turns[0].establishes() {
		kinds = append(kinds, sameRelation)
	}
	q, truth := c.drawOrCompare(2, p, kinds, func(q *question, t *truth) bool {
		edited := func(n *noun) bool { return n != nil && c.names.Confusable(n, c.about.thing.noun) }
		if edited(q.noun) || slices.ContainsFunc(q.except, edited) || c.mentions(q, c.about.thing) {
			return false // turn 3 is about that
		}
		return !c.control || c.untouched(c.source.answer(q), t)
	})
	if q != nil {
		c.turns[1] = turn{q, v.sequel(c.rng, q, last.kind == queryColor), truth, truth.answers[0]}
	}
	return q != nil
}

// mentions reports whether the question names t beside its topic.
func (c *composer) mentions(q *question, t *thing) bool {
	return q.other != nil && c.source.find(q.other) == t || q.third != nil && c.source.find(q.third) == t
}

// establishes reports whether a turn 1 has shown two things to stand in a relation, which turn 2 may then call "the same".
func (t turn) establishes() bool { return t.kind == queryObject || t.kind == exist && t.drawn == yes }

// sequels lists the kinds of question about the topic that can follow on from the last.
func sequels(p *proposer) []kind {
	kinds := []kind{exist, queryObject, verifyRelation}
	if !p.inverse {
		kinds = append(kinds, queryRelation, sameColor)
	}
	if !p.inverse && !p.last.kind.aboutColor() {
		kinds = append(kinds, queryColor, verifyColor)
	}
	return kinds
}

func (k kind) aboutColor() bool { return k == queryColor || k == verifyColor || k == sameColor }

// premises returns the paths by which turn 3 may name the object as it was. None goes by the topic of
// an opening about existence: "the lamp next to the bed" would answer it for turn 5.
func (c *composer) premises(opening *question) []*path {
	color := ""
	if c.about.Op == edit.Recolor {
		color = c.about.thing.color
	}
	return slices.DeleteFunc(c.source.paths(c.rng, c.about.thing, color), func(p *path) bool {
		return !c.about.view.void(p) ||
			c.guarded() && opening.kind == exist && p.anchor != nil && c.source.find(p.anchor) == c.source.find(opening.topic)
	})
}

// presuppose draws turns 3 and 4, about the object as it was. They have answers in the source. Each
// asks about that object itself, so that it is the object's absence that leaves them without one.
func (c *composer) presuppose() bool {
	// "Is there a lamp on it?" has the answer no, even of a desk that is not there. What a "white
	// chair" looks like can be told without the object.
	told := c.about.Op == edit.Recolor || c.turns[1].kind.aboutColor()
	usable := func(kinds []kind, last *question) []kind {
		return slices.DeleteFunc(kinds, func(k kind) bool {
			asked := k == queryObject && c.about.Op == edit.Recolor && c.turns[1].kind == k // of the same object
			return k == exist || asked || told && k.aboutColor() || last != nil && k == last.kind
		})
	}
	for _, topic := range c.premises(c.turns[0].question) {
		// After "Which object is on it?", the next "it" could be either, so that waits for turn 4.
		openers := []kind{queryColor, queryRelation, verifyColor, verifyRelation}
		third, was := c.drawOrCompare(3, c.proposer(c.source, topic, nil), usable(openers, nil), c.carriesOver)
		if third == nil {
			continue
		}
		c.turns[2] = turn{third, c.source.opening(c.rng, third, turns), c.afterEdit(third), was.answers[0]}
		p := c.proposer(c.source, topic, third)
		fourth, was := c.drawOrCompare(4, p, usable(sequels(p), third), c.carriesOver)
		if fourth == nil && third.kind == verifyRelation { // a type comes twice only for want of another
			fourth, was = c.draw(4, p, []kind{verifyRelation}, c.carriesOver)
		}
		if fourth != nil {
			c.turns[3] = turn{fourth, c.source.sequel(c.rng, fourth, false), c.afterEdit(fourth), was.answers[0]}
			return true
		}
		c.turns[2] = turn{}
	}
	return false
}

// carriesOver reports whether the edit takes from a question nothing but, outside a control, its topic.
func (c *composer) carriesOver(q *question, before *truth) bool {
	if opening := c.turns[0]; opening.kind == exist && hasName(q.except, opening.topic.noun.Name) {
		return false // it would say what is next to what, which turn 5 asks
	}
	if c.control {
		return c.untouched(before, c.shown.view.answer(q))
	}
	return (q.other == nil || c.shown.view.find(q.other) != nil) && (q.third == nil || c.shown.view.find(q.third) != nil)
}

// afterEdit returns the truth of turn 3 or 4.
func (c *composer) afterEdit(q *question) *truth {
	if c.control {
		return c.shown.view.answer(q)
	}
	r := reading{view: c.shown.view, truth: truth{answers: []string{record.Unanswerable}}}
	for _, p := range []*path{q.topic.anchor, q.other, q.third} {
		if p != nil {
			r.resolve(p)
		}
	}
	return &r.truth
}
