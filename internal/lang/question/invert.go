package question

import (
	"errors"
	"slices"
	"strings"
)

// The reasons why a question has no inverse.
var (
	ErrNoOpposite = errors.New("the relation has no opposite")
	ErrNonsense   = errors.New("the opposite makes no sense for this object")
)

// Invert returns two questions that differ only in their relation: q, and its opposite.
// A verb or setting that would fit only one side is dropped from both, so "What is hanging on the
// wall above the bed?" gives "What is above the bed?" and "What is below the bed?".
func (q Question) Invert() (original, opposite Question, err error) {
	p, ok := q.opposite()
	if !ok {
		return q, q, ErrNoOpposite
	}
	if !q.allows(p.Relation) || q.Verb == "draped" && q.Relation == Above {
		return q, q, ErrNonsense
	}
	if !slices.Contains([]Relation{Left, Right, Closest, Farthest}, q.Relation) {
		if q.HasPosture() {
			q.Verb = ""
		}
		q.Setting = ""
	}
	if q.Relation == Closest { // nothing is "directly farthest"
		_, q.Text = splitAdverb(q.Text)
	}
	opposite = q
	opposite.Preposition = p
	// "Under the left side of the desk" must not become "on the left side of the desk".
	if reread, err := Parse(opposite.String()); err != nil || reread.Relation != p.Relation {
		return q, q, ErrNonsense
	}
	return q, opposite, nil
}

func splitAdverb(text string) (adverb, rest string) {
	if _, n := Match(strings.Fields(text)); n > 0 {
		return "", text
	}
	adverb, rest, _ = strings.Cut(text, " ")
	return adverb + " ", rest
}

func (q Question) opposite() (Preposition, bool) {
	adverb, text := splitAdverb(q.Text)
	switch q.Relation {
	case Left:
		return Preposition{Right, adverb + strings.Replace(text, "left", "right", 1)}, true
	case Right:
		return Preposition{Left, adverb + strings.Replace(text, "right", "left", 1)}, true
	case Above:
		return Preposition{Below, adverb + "below"}, true
	case Below:
		return Preposition{Above, adverb + "above"}, true
	case On:
		return Preposition{Under, adverb + "under"}, true
	case Under:
		if q.Gap == Subject && q.Anchor.IsSupport() {
			return Preposition{On, adverb + "on"}, true
		}
		return Preposition{Above, adverb + "above"}, true // what is under a window has no opposite on it
	case Front:
		return Preposition{Behind, adverb + "behind"}, true
	case Behind:
		return Preposition{Front, adverb + "in front of"}, true
	case Closest:
		return Preposition{Farthest, "farthest from"}, true
	case Farthest:
		return Preposition{Closest, "closest to"}, true
	default:
		return Preposition{}, false
	}
}

// allows reports whether the question still makes sense with the relation r.
func (q Question) allows(r Relation) bool {
	anchor := q.Anchor
	switch {
	case r == Closest || r == Farthest:
		return anchor.IsObject() || anchor.Head() == "wall"
	case r == Left || r == Right: // a room has a left side, but nothing is to the left of it
		return anchor.IsObject() || q.Gap == Subject && strings.Contains(q.Text, "on the") && strings.Contains(q.Text, "side")
	case !anchor.IsObject():
		return false
	case q.Gap == Object: // "the lamp on the desk" is not under anything
		return anchor.Link == nil || anchor.Link.Relation != q.Relation && anchor.Link.Relation != On
	case r == Under:
		return anchor.IsSupport() && !slices.ContainsFunc(anchor.Part, func(word string) bool { return faces[word] })
	case r == Behind:
		return !anchor.IsFixture()
	case r == Below:
		return !floorBound[anchor.Head()]
	default:
		return true
	}
}
