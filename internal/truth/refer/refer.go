// Package refer decides which objects "the chair" may mean, and whether it means only one.
//
// [Match] grades a label against a name, and [Objects] lists what reaches a grade in a scene. A [Noun] says
// whether a label can stand after "the" at all. [The] picks the one candidate that a description leaves.
package refer

import (
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A Grade says how well a name suits a label. Each grade implies those between it and Unrelated.
type Grade int

// The grades, with the labels that earn them for the name "chair".
const (
	Unrelated Grade = iota // "bed"
	Possible               // "furniture": too vague to rule it out
	Alike                  // "stool": labelled otherwise, though someone might call it so
	Kind                   // "office chair"
	Same                   // "chair", its plural or a synonym
)

// Match grades the name for an object with the label.
func Match(l *scene.Lexicon, label, name string) Grade {
	switch {
	case !l.Related(label, name):
		return Unrelated
	case !l.IsA(label, name) && !l.Nameable(label):
		return Possible
	case !l.IsA(label, name):
		return Alike
	case l.Class(label) != l.Class(name):
		return Kind
	}
	return Same
}

// Objects returns, in the scene's order, the objects for which the name earns at least the grade.
func Objects(l *scene.Lexicon, s *scene.Scene, name string, least Grade) (found []*scene.Object) {
	for i := range s.Objects {
		if Match(l, s.Objects[i].Label, name) >= least {
			found = append(found, &s.Objects[i])
		}
	}
	return found
}

// IDs returns the ids of [Objects].
func IDs(l *scene.Lexicon, s *scene.Scene, name string, least Grade) (ids []int) {
	for _, o := range Objects(l, s, name, least) {
		ids = append(ids, o.ID)
	}
	return ids
}

// Exact reports whether the name can mean nothing in the scene but single, placed objects of that very
// class. Only then may a generated question count them, or call a lone one "the" one.
func Exact(l *scene.Lexicon, s *scene.Scene, name string) bool {
	for _, o := range Objects(l, s, name, Possible) {
		if Match(l, o.Label, name) != Same || o.Min == o.Max || !Of(l, o.Label).Single {
			return false
		}
	}
	return true
}

// PassesFor reports whether an object that is less than a [Kind] could be taken for one that bears the name, as
// a table could for a desk of its size. Neither's diagonal may be half as long again as the other's.
func PassesFor(alike, named *scene.Object) bool {
	a, b := alike.Diagonal(), named.Diagonal()
	return max(a, b) < 1.5*min(a, b)
}

// Fit is how well a description, such as "red" or "by the door", suits an object. That of several is their least.
type Fit int

// The degrees of fit.
const (
	Refuted Fit = iota
	Open
	Confirmed
)

// FitOf leaves open every verdict that has no margin.
func FitOf(v relations.Verdict) Fit {
	switch v {
	case relations.Yes:
		return Confirmed
	case relations.No:
		return Refuted
	}
	return Open
}

// The counts the candidates that are not refuted. If that leaves one and it is confirmed, it returns that
// one, and otherwise nil.
func The[T any](candidates []*T, fit func(*T) Fit) (only *T, possible int) {
	for _, c := range candidates {
		f := fit(c)
		if f == Confirmed {
			only = c
		}
		if f != Refuted {
			possible++
		}
	}
	if possible != 1 {
		return nil, possible
	}
	return only, 1
}
