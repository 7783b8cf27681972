// Package vocab holds the words for colours, shapes and sizes: which of them mean the same, and which
// values people give to one and the same object. Its functions take lower-case words.
package vocab

import (
	_ "embed"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// An Attribute is a respect in which an object is described.
type Attribute string

// The attributes.
const (
	Color Attribute = "color"
	Shape Attribute = "shape"
	Size  Attribute = "size"
)

// Known reports whether a is one of the attributes.
func (a Attribute) Known() bool { return table[a] != nil }

// A Level says how much is let pass. Whatever holds at Strict holds at Lenient.
type Level int

const (
	// Strict takes only what nobody would dispute. It is for what a model says, which may be marked wrong.
	Strict Level = iota
	// Lenient also takes "teal" for blue and "reddish" for red. It is for people's own questions and answers.
	Lenient
)

// A term is one colour, shape or size, with the words for it.
type term struct {
	name            string
	value           string // what a scene graph calls it; empty if a graph has no such value
	strict, lenient string // the words that each level adds
}

//go:embed terms.txt
var termTable string

var table = func() map[Attribute][]term {
	all := map[Attribute][]term{}
	for attribute, rows := range lists.Outline(termTable) {
		all[Attribute(attribute)] = lists.Map(rows, func(row string) term {
			cells := lists.Map(strings.Split(row, "|"), strings.TrimSpace)
			return term{cells[0], cells[1], cells[2], cells[3]}
		})
	}
	return all
}()

// A sense is what one word means.
type sense struct {
	attribute   Attribute
	name, value string
}

// senses holds each level's words. No word has two senses.
var senses = func() [2]map[string]sense {
	all := [2]map[string]sense{{}, {}}
	for attribute, terms := range table {
		for _, t := range terms {
			for level, words := range [...]string{Strict: t.strict, Lenient: t.strict + " " + t.lenient} {
				for word := range strings.FieldsSeq(words) {
					all[level][word] = sense{attribute, t.name, t.value}
				}
			}
		}
	}
	return all
}()

func (l Level) sense(a Attribute, word string) sense {
	if s := senses[l][word]; s.attribute == a {
		return s
	}
	return sense{}
}

// Name returns the usual word for what a word says of an attribute, or "". It keeps shades apart:
// "grey" is gray, but "silver" is silver.
func (l Level) Name(a Attribute, word string) string { return l.sense(a, word).name }

// Value returns what a scene graph calls the word: "silver" is gray. It is "" for a word of another
// attribute, and for one such as "triangular" that a graph never gives.
func (l Level) Value(a Attribute, word string) string { return l.sense(a, word).value }

// Read returns the [Level.Value] of a word and the attribute that it belongs to, or two empty strings.
func (l Level) Read(word string) (Attribute, string) {
	if s := senses[l][word]; s.value != "" {
		return s.attribute, s.value
	}
	return "", ""
}

// Pairs of names. Each list adds to the one before.
const (
	strictPairs = `black/gray gray/white white/beige beige/brown beige/yellow beige/gray
		brown/red brown/orange red/orange orange/yellow red/pink pink/purple purple/blue
		silver/gray silver/white tan/beige tan/brown tan/yellow gold/yellow gold/brown gold/orange gold/tan gold/beige
		square/rectangular round/oval`
	lenientPairs = strictPairs + ` black/blue gray/blue gray/brown brown/yellow beige/orange beige/pink red/purple
		green/blue green/yellow small/medium medium/large`
	lightPairs = lenientPairs + " black/brown black/green black/purple gray/green white/yellow"
)

var (
	near         = [...]pairs{Strict: newPairs(strictPairs), Lenient: newPairs(lenientPairs)}
	inOtherLight = newPairs(lightPairs)
)

// Near reports whether two people may give these two colours, shapes or sizes to one object. A value is
// near itself. Nearness does not chain: gray is near black and white, which are not near each other.
func (l Level) Near(a, b string) bool { return near[l].has(a, b) }

// NearInAnyLight is [Level.Near] at [Lenient], widened by what dim or warm light does to a scan's colours.
// Only colours that fail it show a person's label to be wrong.
func NearInAnyLight(a, b string) bool { return inOtherLight.has(a, b) }

type pairs map[[2]string]bool

func newPairs(list string) pairs {
	p := pairs{}
	for pair := range strings.FieldsSeq(list) {
		a, b, _ := strings.Cut(pair, "/")
		p[[2]string{a, b}], p[[2]string{b, a}] = true, true
	}
	return p
}

func (p pairs) has(a, b string) bool { return a == b || p[[2]string{a, b}] }
