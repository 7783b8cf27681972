package dialogue

import (
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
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

// untouched reports whether a question has one answer before and after the edit, and leaves its object out.
func (c *composer) untouched(before, after *truth) bool {
	return before != nil && after != nil && slices.Equal(before.answers, after.answers) &&
		!slices.Contains(before.objects, c.shown.thing.ID)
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
		wanted := seeded.Pick(c.rng, yes, no)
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
