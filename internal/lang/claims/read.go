// Package claims reads free-text descriptions of rooms by rules: which objects they name, and what
// they claim of them.
package claims

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/scene"
)

// A Reading is what a description says, in the order of its text.
type Reading struct {
	Mentions []Mention
	Claims   []Claim
}

// A Mention is a place where a description names an object.
type Mention struct {
	Class      string
	Start, End int // the name is text[Start:End]
	Plural     bool
	Negated    bool // the object is said to be absent
}

// Kind tells what a claim is about.
type Kind string

// The kinds of claim.
const (
	Color    Kind = "color"
	Size     Kind = "size"
	Shape    Kind = "shape"
	Count    Kind = "count"
	Relation Kind = "relation"
)

// A Claim is one statement about the objects of a class.
type Claim struct {
	Kind    Kind
	Subject string // a class
	Plural  bool   // the claim is made of several objects
	// Value is one of relations.ColorNames, "large" or "small", a shape, a number in digits, or the
	// name of a relation of package relations.
	Value      string
	Anchors    []string // the classes that a relation refers to: two for "between", else one
	Negated    bool     // "is not red"
	Hedged     bool     // "may be red"
	Start, End int      // the claim is made in text[Start:End]
}

// Read finds the mentions and claims in an English description. A claim that the text makes twice is
// listed twice.
func Read(lexicon *scene.Lexicon, text string) Reading {
	r := reader{lexicon: lexicon, named: map[string]bool{}}
	for _, s := range sentences(tokenize(lexicon, text)) {
		r.read(s)
	}
	slices.SortStableFunc(r.Claims, func(a, b Claim) int { return cmp.Compare(a.Start, b.Start) })
	return r.Reading
}
