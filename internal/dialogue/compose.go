package dialogue

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
)

// A turn is a question with its wording and its truth.
type turn struct {
	*question
	text  string
	truth *truth
	drawn string // the answer that it was drawn with, which an edit may have taken away
}

// A draft is a dialogue before it has ids.
type draft struct {
	turns   [5]turn
	shown   *change // the edit that the first four turns show
	control bool
}

// A composer draws one dialogue about one change.
//
// A control is drawn just as any other dialogue is, for a change that could have been made. It is
// then asked of a scene in which something else has changed. So its words do not give it away.
type composer struct {
	*sampler
	rng    *rand.Rand
	source *view
	about  *change // what the words are about
	draft
}

// compose fills in the five turns, and returns why it could not, or "".
func (c *composer) compose() (failure string) {
	c.turns = [5]turn{}
	switch {
	case !c.first():
		return "no question picks out the edited object"
	case !c.second():
		return "no question follows on from turn 1"
	case !c.presuppose():
		return "no two questions presuppose the object as it was"
	}
	return ""
}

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
			q.color = pick(c.rng, []string{t.color, c.about.Color})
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
		if t.vague || t.name == anchor.name || c.names.confusable(t.noun, c.about.thing.noun) || c.names.confusable(t.noun, c.about.noun) {
			return nil, false
		}
		if !hasName(except, t.name) {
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
		if a := c.source.answer(&moved); a != nil && a.answers[0] == no && !c.names.confusable(t.noun, q.noun) {
			return &moved
		}
	}
	return q
}

// untouched reports whether a question has one answer before and after the edit, and leaves its object out.
func (c *composer) untouched(before, after *truth) bool {
	return before != nil && after != nil && slices.Equal(before.answers, after.answers) &&
		!slices.Contains(before.objects, c.shown.thing.ID)
}

// second draws turn 2.
func (c *composer) second() bool {
	last, v := c.turns[0].question, c.shown.view
	p := c.proposer(v, last.topic, last)
	if last.kind == queryObject {
		p = c.proposer(v, last.sought(), last)
		p.inverse = false
	}
	q, truth := c.draw(p, sequels(last, p.inverse), func(q *question, t *truth) bool {
		if q.noun != nil && c.names.confusable(q.noun, c.about.thing.noun) || c.mentions(q, c.about.thing) {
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

func (c *composer) proposer(v *view, topic *path, last *question) *proposer {
	return &proposer{view: v, rng: c.rng, words: c.words, topic: topic, it: v.find(topic), last: last,
		inverse: last != nil && (last.kind == exist || last.kind == queryObject)}
}

// draw returns a question of one of the kinds that has a plain answer, keeps the set in balance,
// tells something new and suits the turn.
func (c *composer) draw(p *proposer, kinds []kind, suits func(*question, *truth) bool) (*question, *truth) {
	for _, k := range c.ledger.order(c.rng, kinds) {
		var fallback turn
		wanted := pick(c.rng, []string{yes, no})
		for q := range p.propose(k) {
			t := p.answer(q)
			if t == nil || fallback.question != nil && t.answers[0] != wanted {
				continue
			}
			if !c.ledger.admits(q, t.answers[0]) || c.repeats(q, p.view) || !suits(q, t) {
				continue
			}
			if k.answerType() != "yes_no" || t.answers[0] == wanted {
				return q, t
			}
			fallback = turn{question: q, truth: t}
		}
		if fallback.question != nil {
			return fallback.question, fallback.truth
		}
	}
	return nil, nil
}

// repeats reports whether the question asks about a thing that the dialogue has already brought up.
func (c *composer) repeats(q *question, v *view) bool {
	asked := q.nouns()[1:]
	if q.kind == queryObject {
		asked = append(asked, v.find(q.sought()).noun)
	}
	said := []*noun{c.about.noun, q.topic.noun}
	for p := q.topic.anchor; p != nil; p = p.anchor {
		said = append(said, p.noun)
	}
	for _, earlier := range c.turns[:3] {
		if earlier.question != nil {
			said = append(said, earlier.nouns()...)
			if anchor := earlier.topic.anchor; anchor != nil {
				said = append(said, anchor.noun)
			}
			if earlier.kind == queryObject {
				said = append(said, c.names.of(earlier.drawn, v.scene))
			}
		}
	}
	return slices.ContainsFunc(asked, func(n *noun) bool { return hasName(said, n.name) })
}

// nouns returns the topic's noun, which may be nil, then the others that the question names.
func (q *question) nouns() []*noun {
	all := []*noun{q.topic.noun}
	if q.noun != nil {
		all = append(all, q.noun)
	}
	for _, p := range []*path{q.other, q.third} {
		if p != nil {
			all = append(all, p.noun)
		}
	}
	return all
}
