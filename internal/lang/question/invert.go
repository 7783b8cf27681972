package question

import (
	"errors"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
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
	if !q.allows(p.Relation) || q.Verb == "draped" && q.Relation == relations.Above {
		return q, q, ErrNonsense
	}
	if !slices.Contains([]relations.Relation{relations.Left, relations.Right, relations.Closest, relations.Farthest}, q.Relation) {
		if q.HasPosture() {
			q.Verb = ""
		}
		q.Setting = ""
	}
	if q.Relation == relations.Closest { // nothing is "directly farthest"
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
	if _, n := wording.Match(strings.Fields(text)); n > 0 {
		return "", text
	}
	adverb, rest, _ = strings.Cut(text, " ")
	return adverb + " ", rest
}

var opposites = map[relations.Relation]relations.Relation{
	relations.Left: relations.Right, relations.Right: relations.Left, relations.Front: relations.Behind, relations.Behind: relations.Front,
	relations.Above: wording.Below, wording.Below: relations.Above, relations.On: relations.Under, relations.Under: relations.Above,
	relations.Closest: relations.Farthest, relations.Farthest: relations.Closest,
}

func (q Question) opposite() (wording.Preposition, bool) {
	r, ok := opposites[q.Relation]
	if q.Relation == relations.Under && q.Gap == Subject && q.Anchor.IsSupport() { // what is under a window has no opposite on it
		r = relations.On
	}
	adverb, text := splitAdverb(q.Text)
	switch r {
	case relations.Left, relations.Right:
		text = adverb + strings.Replace(text, string(q.Relation), string(r), 1)
	case relations.Closest, relations.Farthest:
		text = wording.Spoken(r)
	default:
		text = adverb + wording.Spoken(r)
	}
	return wording.Preposition{Relation: r, Text: text}, ok
}

// allows reports whether the question still makes sense with the relation r.
func (q Question) allows(r relations.Relation) bool {
	anchor := q.Anchor
	switch {
	case r == relations.Closest || r == relations.Farthest:
		return anchor.IsObject() || anchor.Head() == "wall"
	case r == relations.Left || r == relations.Right: // a room has a left side, but nothing is to the left of it
		return anchor.IsObject() || q.Gap == Subject && strings.Contains(q.Text, "on the") && strings.Contains(q.Text, "side")
	case !anchor.IsObject():
		return false
	case q.Gap == Object: // "the lamp on the desk" is not under anything
		return anchor.Link == nil || anchor.Link.Relation != q.Relation && anchor.Link.Relation != relations.On
	case r == relations.Under:
		return anchor.IsSupport() && !slices.ContainsFunc(anchor.Part, func(word string) bool { return faces[word] })
	case r == relations.Behind:
		return !anchor.IsFixture()
	case r == wording.Below:
		return !floorBound[anchor.Head()]
	default:
		return true
	}
}
