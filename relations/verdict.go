package relations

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
