package dialogue

import "github.com/sceneprobe/sceneprobe/relations"

// A relation is one way to say where a thing is.
type relation struct {
	words  string             // as in a question
	answer string             // as an answer
	rule   relations.Relation // what a room's graph calls it; empty if it has no such rule
	// loose marks a relation in which any two things could plausibly stand, unlike "inside".
	loose bool
}

var (
	on      = &relation{"on", "on", relations.On, false}
	above   = &relation{"above", "above", relations.Above, false}
	under   = &relation{"under", "under", relations.Under, false}
	inside  = &relation{"in", "in", relations.Inside, false}
	nextTo  = &relation{"next to", "next to", relations.Near, true}
	farFrom = &relation{"far from", "far from", "", true}
	left    = &relation{"to the left of", "left", relations.Left, true}
	right   = &relation{"to the right of", "right", relations.Right, true}
	front   = &relation{"in front of", "in front", relations.Front, true}
	behind  = &relation{"behind", "behind", relations.Behind, true}

	// closest serves only where a name is asked for. It holds of what is within reach; see [judge.contends].
	closest = &relation{"closest to", "", "", true}
	// So do these, in a picture.
	justLeft  = &relation{"immediately to the left of", "", "", true}
	justRight = &relation{"immediately to the right of", "", "", true}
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

func (r *relation) sideways() bool { return r == left || r == right }
