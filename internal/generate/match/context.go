// Package match pairs rooms that context cannot tell apart: rooms of one type, alike in their classes and
// in how many they have. A guesser that knows only such things gains little on a question asked of both.
package match

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A Context is what can be known of a scene without looking at any one object.
type Context struct {
	Type    string   // in lower case, after the dataset if one is named; scenes that state neither are of one type
	Classes []string // in order, without the vague and the structural
}

// ContextOf returns a scene's context.
func ContextOf(s *scene.Scene, lexicon *scene.Lexicon) Context {
	var classes []string
	for i := range s.Objects {
		if label := s.Objects[i].Label; lexicon.Nameable(label) && !lexicon.Structural(label) {
			classes = append(classes, lexicon.Class(label))
		}
	}
	kind := strings.ToLower(strings.TrimSpace(s.Type))
	if s.Dataset != "" { // each has a look of its own, and its own habits of annotation
		kind = s.Dataset + "/" + kind
	}
	return Context{Type: kind, Classes: lists.Distinct(classes)}
}

// Without returns the context less the classes that a question is about.
func (c Context) Without(asked func(class string) bool) Context {
	c.Classes = slices.DeleteFunc(slices.Clone(c.Classes), asked)
	return c
}

// Distance is 0 for equal contexts and infinite for rooms of two types. Otherwise it is the share of their
// classes that only one has (Jaccard's distance), plus the gap between their numbers of classes as a
// share of the larger. So it is at most 2.
func Distance(a, b Context) float64 {
	if a.Type != b.Type {
		return math.Inf(1)
	}
	n, m, both := len(a.Classes), len(b.Classes), 0
	for i, j := 0, 0; i < n && j < m; {
		switch order := strings.Compare(a.Classes[i], b.Classes[j]); {
		case order < 0:
			i++
		case order > 0:
			j++
		default:
			i, j, both = i+1, j+1, both+1
		}
	}
	return distanceOf(n, m, both)
}

// distanceOf is [Distance] for rooms of one type, with n and m classes of which they share both.
func distanceOf(n, m, both int) float64 {
	if n+m == 0 {
		return 0
	}
	return 1 - float64(both)/float64(n+m-both) + math.Abs(float64(n-m))/float64(max(n, m))
}

// A numbering stands a number below size for each class of some cases, and for each type of room.
type numbering struct {
	classes [][]int // by case
	types   []int
	size    int
}

func numberingOf(cases []Case) numbering {
	known := map[string]int{}
	number := func(name string) int {
		n, ok := known[name]
		if !ok {
			n = len(known)
			known[name] = n
		}
		return n
	}
	classes := lists.Map(cases, func(c Case) []int { return lists.Map(c.Context.Classes, number) })
	types := lists.Map(cases, func(c Case) int { return number("type:" + c.Context.Type) })
	return numbering{classes, types, len(known)}
}

// A classSet has a bit for each class of a context. Two are compared far faster than lists of names.
type classSet []uint64

// sets returns the set of each case, all of one length.
func (n numbering) sets() []classSet {
	return lists.Map(n.classes, func(classes []int) classSet {
		set := make(classSet, n.size/64+1)
		for _, class := range classes {
			set[class/64] |= 1 << (class % 64)
		}
		return set
	})
}

func (s classSet) shared(other classSet) (n int) {
	for i, word := range s {
		n += bits.OnesCount64(word & other[i])
	}
	return n
}
