package dialogue

import (
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
)

// A relation is one way to say where a thing is.
type relation struct {
	words  string             // as in a question
	answer string             // as an answer
	rule   relations.Relation // what a room's graph calls it; empty if it has no such rule
	// loose marks a relation in which any two things could plausibly stand, unlike "inside".
	loose bool
}

var (
	on      = placement(relations.On, "on", false)
	above   = placement(relations.Above, "above", false)
	under   = placement(relations.Under, "under", false)
	inside  = placement(relations.Inside, "in", false)
	nextTo  = placement(relations.Near, "next to", true)
	left    = placement(relations.Left, "left", true)
	right   = placement(relations.Right, "right", true)
	front   = placement(relations.Front, "in front", true)
	behind  = placement(relations.Behind, "behind", true)
	farFrom = &relation{wording.Spoken(wording.Far), "far from", "", true}

	// closer takes two anchors; see [judge.nearer].
	closer = &relation{"closer to", "", "", true}

	// closest serves only where a name is asked for. It holds of what is within reach; see [judge.contends].
	closest = &relation{wording.Spoken(relations.Closest), "", "", true}
	// So do these, in a picture.
	justLeft  = &relation{"immediately " + left.words, "", "", true}
	justRight = &relation{"immediately " + right.words, "", "", true}
)

var (
	// placements are the relations that a question may verify.
	placements = []*relation{on, above, under, inside, nextTo, left, right, front, behind}
	// contrasts are the pairs between which a question may offer a choice.
	contrasts = [][2]*relation{{on, under}, {above, under}, {nextTo, farFrom}, {left, right}, {front, behind}}
	// opposites holds what rules a relation out.
	opposites = map[*relation]*relation{
		on: under, above: under, under: above, nextTo: farFrom, farFrom: nextTo,
		left: right, right: left, front: behind, behind: front,
	}
)

func placement(rule relations.Relation, answer string, loose bool) *relation {
	return &relation{wording.Spoken(rule), answer, rule, loose}
}

func (r *relation) sideways() bool { return r == left || r == right }
