package dialogue

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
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

func (d *draft) slot(turn int) slot { return slot{turn, d.shown.Op, !d.control && turn > 2} }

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
		return noSequel
	case !c.presuppose():
		return noPremise
	}
	return ""
}

// untouched reports whether a question has one answer before and after the edit, and leaves its object out.
func (c *composer) untouched(before, after *truth) bool {
	return before != nil && after != nil && slices.Equal(before.answers, after.answers) &&
		!slices.Contains(before.objects, c.shown.thing.ID)
}

func (c *composer) proposer(v *view, topic *path, last *question) *proposer {
	return &proposer{view: v, rng: c.rng, words: c.words, topic: topic, it: v.find(topic), last: last,
		inverse: last != nil && last.kind == exist}
}

// draw returns a question of one of the kinds that has a plain answer, keeps the set in balance,
// tells something new and suits the turn.
func (c *composer) draw(number int, p *proposer, kinds []kind, suits func(*question, *truth) bool) (*question, *truth) {
	for _, k := range c.ledger.order(c.rng, kinds) {
		if q, t := c.pick(number, p.view, p.propose(k), suits); q != nil {
			return q, t
		}
	}
	return nil, nil
}

// pick is draw among given questions. It takes the one whose answer does most to even out the set.
func (c *composer) pick(number int, v *view, questions iter.Seq[*question], suits func(*question, *truth) bool) (best *question, its *truth) {
	least := math.MaxInt
	for q := range questions {
		answer := v.glance(q)
		if answer == "" {
			continue
		}
		if q.seems = c.usual.rate(q); !c.ledger.admits(q, answer, c.slot(number)) {
			continue
		}
		tilt := 0
		for f, sign := range leanings(q, answer, c.slot(number)) {
			tilt += sign * c.ledger.leads[f]
		}
		if tilt >= least || c.repeats(q, v) {
			continue
		}
		if t := v.answer(q); suits(q, t) {
			if best, its, least = q, t, tilt; q.kind.answerType() != "yes_no" {
				break
			}
		}
	}
	return best, its
}

// drawOrCompare is draw, with "Is it closer to the desk than to the door?" for want of anything else.
func (c *composer) drawOrCompare(number int, p *proposer, kinds []kind, suits func(*question, *truth) bool) (*question, *truth) {
	enough := c.ledger.compared*turnsPerComparison > c.ledger.turns
	if q, t := c.draw(number, p, kinds, suits); q != nil || enough || slices.ContainsFunc(c.turns[:number-1], turn.compares) {
		return q, t
	}
	return c.pick(number, p.view, p.comparisons, suits)
}

func (t turn) compares() bool { return t.relation == closer }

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
				said = append(said, c.names.Of(earlier.drawn, v.scene))
			}
		}
	}
	return slices.ContainsFunc(asked, func(n *noun) bool { return hasName(said, n.Name) })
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
