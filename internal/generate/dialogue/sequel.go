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
		p.inverse = false
	}
	q, truth := c.draw(p, sequels(last, p.inverse), func(q *question, t *truth) bool {
		if q.noun != nil && c.names.Confusable(q.noun, c.about.thing.noun) || c.mentions(q, c.about.thing) {
			return false // turn 3 is about that
		}
		return !c.control || c.untouched(c.source.answer(q), t)
	})
	if q != nil {
		c.turns[1] = turn{q, v.sequel(c.rng, q, last), truth, truth.answers[0]}
	}
	return q != nil
}

// mentions reports whether the question names t beside its topic.
func (c *composer) mentions(q *question, t *thing) bool {
	return q.other != nil && c.source.find(q.other) == t || q.third != nil && c.source.find(q.third) == t
}

// sequels lists the kinds of question that can follow on from one.
func sequels(last *question, inverse bool) []kind {
	kinds := []kind{exist, queryObject, verifyRelation}
	if !inverse {
		kinds = append(kinds, queryRelation, sameColor)
	}
	if !inverse && !last.kind.aboutColor() {
		kinds = append(kinds, queryColor, verifyColor)
	}
	if last.relation != nil {
		kinds = append(kinds, sameRelation)
	}
	return kinds
}

func (k kind) aboutColor() bool { return k == queryColor || k == verifyColor || k == sameColor }

// presuppose draws turns 3 and 4, about the object as it was. They have answers in the source.
func (c *composer) presuppose() bool {
	color := ""
	if c.about.Op == edit.Recolor {
		color = c.about.thing.color
	}
	// "Is there a lamp on it?" has the answer no, even of a desk that is not there. What a "white
	// chair" looks like, or a relation that turn 3 has named, can be told without the object.
	told := color != "" || c.turns[1].kind.aboutColor()
	usable := func(kinds []kind, last *question) []kind {
		return slices.DeleteFunc(kinds, func(k kind) bool {
			return k == exist || told && k.aboutColor() || last != nil && k == last.kind || k == sameRelation && last.kind != queryRelation
		})
	}
	for _, topic := range c.source.paths(c.rng, c.about.thing, color) {
		if !c.about.view.void(topic) {
			continue
		}
		openers := []kind{queryObject, queryColor, queryRelation, verifyColor, verifyRelation}
		third, was := c.draw(c.proposer(c.source, topic, nil), usable(openers, nil), c.carriesOver)
		if third == nil {
			continue
		}
		c.turns[2] = turn{third, c.source.opening(c.rng, third, turns), c.afterEdit(third), was.answers[0]}
		p := c.proposer(c.source, topic, third)
		if fourth, was := c.draw(p, usable(sequels(third, p.inverse), third), c.carriesOver); fourth != nil {
			c.turns[3] = turn{fourth, c.source.sequel(c.rng, fourth, third), c.afterEdit(fourth), was.answers[0]}
			return true
		}
		c.turns[2] = turn{}
	}
	return false
}

// carriesOver reports whether the edit takes from a question nothing but, outside a control, its topic.
func (c *composer) carriesOver(q *question, before *truth) bool {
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
