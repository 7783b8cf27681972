// Package descriptions generates descriptions of scenes from templates, with errors planted at a chosen rate.
//
// It takes its truth from raw labels, axis-aligned boxes and mean colours, by rules of its own. It uses
// neither the lexicon nor the scene graph, so that it can test the judge of descriptions.
package descriptions

import (
	"math/rand/v2"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Options adjusts [Describe]. The zero value gives a true description.
type Options struct {
	Seed   uint64
	Errors float64 // the chance that a sentence is false, where the scene allows a false one
}

// Kind tells what a statement is about.
type Kind string

// The kinds of statement.
const (
	Object   Kind = "object"
	Color    Kind = "color"
	Relation Kind = "relation"
)

// A Statement is one sentence of a description.
type Statement struct {
	Kind       Kind
	False      bool // an error was planted
	Start, End int  // the sentence is Text[Start:End]
}

// A Description is a generated text and the truth of each of its sentences.
type Description struct {
	Text       string
	Statements []Statement
}

// The most sentences of each kind.
const objects, colors, placements = 6, 2, 3

// Describe writes a description of a scene with raw labels. It is empty where the scene holds none of
// the common classes that the package has words for. The same scene and options give the same text.
func Describe(s *scene.Scene, o Options) Description {
	w := writer{rand: seeded.Rand(o.Seed, "narrate", s.ID), errors: o.Errors}
	present, absent := survey(s)
	if s.Incomplete || len(s.Classes) > 0 { // an object that is not listed could make any statement true
		w.errors = 0
	}
	w.write(Object, objects, objectFacts(present), objectFacts(absent))
	truths, lies := colorFacts(present)
	w.write(Color, colors, truths, lies)
	truths, lies = relationFacts(present)
	w.write(Relation, placements, truths, lies)
	return w.Description
}

type writer struct {
	Description
	rand   *rand.Rand
	errors float64
}

// write adds at most n sentences, and no more than there are true facts.
func (w *writer) write(kind Kind, n int, truths, lies []fact) {
	for range min(n, len(truths)) {
		from, lie := &truths, w.rand.Float64() < w.errors && len(lies) > 0
		if lie {
			from = &lies
		}
		i := w.rand.IntN(len(*from))
		f := (*from)[i]
		*from = append((*from)[:i], (*from)[i+1:]...)
		if w.Text != "" {
			w.Text += " "
		}
		start, sentence := len(w.Text), f.word(w.rand, kind)
		w.Text += strings.ToUpper(sentence[:1]) + sentence[1:]
		w.Statements = append(w.Statements, Statement{kind, lie, start, len(w.Text)})
	}
}
