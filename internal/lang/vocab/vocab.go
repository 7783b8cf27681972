// Package vocab holds the words for colours, shapes and sizes: which of them mean the same, and which
// values people give to one and the same object. Its functions take lower-case words.
package vocab

import "strings"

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

var table = map[Attribute][]term{
	Color: {
		{"black", "black", "black", ""},
		{"white", "white", "white", ""},
		{"gray", "gray", "gray grey charcoal", "grayish greyish"},
		{"silver", "gray", "silver", ""},
		{"brown", "brown", "brown", "brownish"},
		{"beige", "beige", "beige", ""},
		{"tan", "beige", "tan", ""},
		{"cream", "beige", "cream", ""},
		{"ivory", "beige", "", "ivory"},
		{"red", "red", "red", "reddish"},
		{"maroon", "red", "maroon", ""},
		{"burgundy", "red", "burgundy", ""},
		{"orange", "orange", "orange", ""},
		{"yellow", "yellow", "yellow", "yellowish"},
		{"gold", "yellow", "", "gold golden"},
		{"green", "green", "green", "greenish"},
		{"blue", "blue", "blue navy", "bluish"},
		{"teal", "blue", "", "teal"},
		{"turquoise", "blue", "", "turquoise"},
		{"purple", "purple", "purple violet", ""},
		{"mauve", "purple", "", "mauve"},
		{"pink", "pink", "pink", ""},
		{"multicolored", "", "", "multicolored multicolor multicoloured multicolour"},
	},
	Shape: {
		{"rectangular", "rectangular", "rectangular rectangle oblong", "rectangles cuboid"},
		{"square", "square", "square", "squares cube cubic cubical"},
		{"round", "round", "round circular circle", "rounded circles"},
		{"cylindrical", "round", "cylindrical cylinder", ""},
		{"oval", "oval", "oval elliptical", "ovals ellipse"},
		{"l-shaped", "L-shaped", "l-shaped l-shape l", ""},
		{"triangular", "", "triangular triangle", ""},
		{"spherical", "", "", "spherical sphere"},
		{"hexagonal", "", "", "hexagonal hexagon"},
		{"octagonal", "", "", "octagonal octagon"},
		{"conical", "", "", "conical cone"},
		{"curved", "", "", "curved"},
	},
	Size: {
		{"small", "small", "small little tiny compact", ""},
		{"large", "large", "large big huge massive oversized sizable", ""},
		{"medium", "", "", "medium mid average"},
		{"tall", "", "tall", "high"},
		{"short", "", "short", "low"},
		{"long", "", "", "long"},
		{"wide", "", "", "wide"},
		{"narrow", "", "", "narrow"},
		{"single", "", "", "single twin"},
		{"double", "", "", "double full"},
		{"queen", "", "", "queen"},
		{"king", "", "", "king"},
	},
}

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
