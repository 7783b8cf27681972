package relations

import "github.com/sceneprobe/sceneprobe/internal/lists"

// Relation says where a subject is with respect to its anchors.
type Relation string

// The relations. Each takes one anchor, except that Between takes two and a side takes one or two.
//
// With one anchor, a side is that of someone who stands before the anchor's front and looks at it.
// With two, it is that of someone who stands by the first and faces the second.
const (
	On       Relation = "on"       // rests on the anchor
	Supports Relation = "supports" // the inverse of On
	Above    Relation = "above"    // over the anchor
	Under    Relation = "under"    // the inverse of Above
	Inside   Relation = "inside"   // held within the anchor
	Contains Relation = "contains" // the inverse of Inside
	Attached Relation = "attached" // hangs on, or is set into, a wall, a door or the ceiling
	Near     Relation = "near"     // a short way from the anchor
	Between  Relation = "between"  // in the space from one anchor to the other
	Closest  Relation = "closest"  // of the objects of its class, the nearest to the anchor
	Farthest Relation = "farthest" // of the objects of its class, the farthest from the anchor
	Left     Relation = "left"
	Right    Relation = "right"
	Front    Relation = "front"
	Behind   Relation = "behind"
)

// Spatial lists the relations that [Graph.Test] knows.
func Spatial() []Relation {
	return []Relation{
		On, Supports, Above, Under, Inside, Contains, Attached, Near, Between,
		Closest, Farthest, Left, Right, Front, Behind,
	}
}

// Names lists every relation that [Graph.Judge] measures: those of [Spatial]; "color", "size", "shape" and
// "count", which take a value; and "taller", "shorter", "larger" and "smaller", which take one anchor.
func Names() []string {
	names := lists.Map(Spatial(), func(r Relation) string { return string(r) })
	return append(names, "color", "size", "shape", "count", "taller", "shorter", "larger", "smaller")
}

// Verdict says whether a fact holds, and how plainly. From No to Yes the verdicts are in order, so
// that min is "and" and max is "or".
type Verdict int

// The verdicts.
const (
	Unknown   Verdict = iota // cannot be told
	No                       // fails by a margin: nobody would say so
	BarelyNo                 // fails, though someone might say so
	BarelyYes                // holds, though someone might object
	Yes                      // holds by a margin: a person in the room would plainly agree
)

// Holds reports whether the verdict is BarelyYes or Yes.
func (v Verdict) Holds() bool { return v >= BarelyYes }

// String returns the verdict in lower-case words, such as "barely yes".
func (v Verdict) String() string {
	if v < No || v > Yes {
		return "unknown"
	}
	return [...]string{No: "no", BarelyNo: "barely no", BarelyYes: "barely yes", Yes: "yes"}[v]
}

// plainIf is a condition that only the margin needs: without it, a fact is at best BarelyYes.
func plainIf(condition bool) Verdict {
	if condition {
		return Yes
	}
	return BarelyYes
}
