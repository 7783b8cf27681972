// Package check judges what a description says against the annotation of its scan.
package check

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Verdict says what the annotation makes of a statement.
type Verdict string

// The verdicts.
const (
	Supported    Verdict = "supported"
	Contradicted Verdict = "contradicted"
	NotCheckable Verdict = "not_checkable"
)

// Object is the kind of a finding about a mention.
const Object claims.Kind = "object"

// A Finding is one mention or claim, judged.
type Finding struct {
	Kind       claims.Kind
	Subject    string // a class
	Value      string
	Anchors    []string
	Negated    bool
	Start, End int // in bytes
	Text       string
	Verdict    Verdict
	Evidence   string // one sentence
	Objects    []int  // the ids of the objects concerned
	// Absent marks a mention that the published metrics count as a hallucination: the scan lists
	// nothing of its class. Its verdict is NotCheckable where the annotation may have missed one.
	Absent bool
}

// Findings is a description, judged. Its lists of classes are sorted.
type Findings struct {
	Named    []string // the classes that the description says are there
	Absent   []string // those of Named of which the scan holds no object, nor one of a kind of it
	Present  []string // the scan's classes, without vague ones such as "object"
	Recalled []string // those of Present that are, or are a kind of, one of Named
	// Incomplete is set where the scene lists only some of its objects. Absent then holds only classes that it covers.
	Incomplete bool
	Mentions   []Finding
	Claims     []Finding
}

// Check reads a description and judges each of its mentions and claims.
func Check(g *relations.Graph, text string) Findings {
	return judge(g, text, claims.Read(g.Lexicon(), text))
}

// A room is a scene on trial.
type room struct {
	*relations.Graph
	scene   *scene.Scene
	lexicon *scene.Lexicon
}

// of returns the ids of the objects for which the class's name earns at least the grade. No caller
// goes down to [refer.Possible], or one "furniture" would excuse every table that a description makes up.
func (r *room) of(class string, least refer.Grade) []int {
	return refer.IDs(r.lexicon, r.scene, class, least)
}

func judge(g *relations.Graph, text string, reading claims.Reading) Findings {
	r := &room{g, g.Scene(), g.Lexicon()}
	out := Findings{Incomplete: !r.scene.Exhaustive()}
	for _, m := range reading.Mentions {
		f := r.mention(m)
		f.Text = text[m.Start:m.End]
		out.Mentions = append(out.Mentions, f)
		if !m.Negated {
			out.Named = append(out.Named, m.Class)
		}
		if f.Absent {
			out.Absent = append(out.Absent, m.Class)
		}
	}
	for _, c := range reading.Claims {
		f := Finding{
			Kind: c.Kind, Subject: c.Subject, Value: c.Value, Anchors: c.Anchors, Negated: c.Negated,
			Start: c.Start, End: c.End, Text: text[c.Start:c.End],
		}
		f.Verdict, f.Evidence, f.Objects = r.claim(c)
		out.Claims = append(out.Claims, f)
	}
	for i := range r.scene.Objects {
		if label := r.scene.Objects[i].Label; r.lexicon.Nameable(label) {
			out.Present = append(out.Present, r.lexicon.Class(label))
		}
	}
	out.Named, out.Absent, out.Present = lists.Distinct(out.Named), lists.Distinct(out.Absent), lists.Distinct(out.Present)
	for _, class := range out.Present {
		if slices.ContainsFunc(out.Named, func(named string) bool { return r.lexicon.IsA(class, named) }) {
			out.Recalled = append(out.Recalled, class)
		}
	}
	return out
}
