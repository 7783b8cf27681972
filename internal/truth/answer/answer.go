package answer

import (
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Answer is what the graph answers, with its evidence.
type Answer struct {
	Texts   []string     // every correct answer
	Facts   []scene.Fact // what the answer and the question's descriptions rest on
	Objects []int        // the ids of the objects in Facts
	Labels  []string     // of Objects

	property   question.Property
	lexicon    *scene.Lexicon
	class      string   // of the object whose color or shape is asked
	values     []string // the classes, color, shape or count that are right
	borderline []string // those that only just fail, or that a person gave
	elusive    bool
}

// listEvidence drops repeated facts and lists the objects of the rest.
func (a *Answer) listEvidence(s *scene.Scene) {
	var facts []scene.Fact
	for _, f := range a.Facts {
		if !slices.ContainsFunc(facts, func(g scene.Fact) bool {
			return f.Subject == g.Subject && f.Relation == g.Relation && slices.Equal(f.Anchors, g.Anchors)
		}) {
			facts = append(facts, f)
		}
		a.Objects = lists.AddNew(lists.AddNew(a.Objects, f.Subject), f.Anchors...)
	}
	a.Facts = facts
	slices.Sort(a.Objects)
	for _, id := range a.Objects {
		a.Labels = append(a.Labels, s.Object(id).Label)
	}
}

// Confirm reports whether one of the people's answers agrees with the graph's. If so, it returns the
// answer with all of theirs before its own. Of counts, every one must agree.
func (a Answer) Confirm(references []string) (Answer, bool) {
	agreed := false
	a.Texts = lists.AddNew(lists.AddNew(nil, references...), a.Texts...)
	a.borderline = slices.Clone(a.borderline)
	for _, reference := range references {
		said := a.read(reference)
		a.borderline = lists.AddNew(a.borderline, said...)
		if a.property == question.Color && slices.Contains(english.Words(reference), "dark") {
			a.borderline = lists.AddNew(a.borderline, "black")
		}
		if a.property != question.Color { // "lamp on desk" names a lamp, but "red and blue" both colors
			said = said[:min(1, len(said))]
		}
		same := lists.AnyPair(said, a.values, a.same)
		// A second count cannot be right as well, and a wall would be right on the other side too.
		if !same && len(said) > 0 && (a.property == question.Count || a.lexicon.Shell(said[0])) {
			return a, false
		}
		agreed = agreed || same
		a.elusive = a.elusive || same && a.property == "" && a.lexicon.Unreliable(said[0])
	}
	return a, agreed
}

// Elusive reports whether people answered with a class that annotations often miss, such as a pillow.
// That another scan lists none there does not show that it has none.
func (a Answer) Elusive() bool { return a.elusive }

// Excludes reports whether no reply could be right for both answers, which must be to one kind of
// question: nothing right for one is right, nearly right or easily confused with what is right for the other.
func (a Answer) Excludes(b Answer) bool {
	return !lists.AnyPair(a.values, slices.Concat(b.values, b.borderline), a.near) &&
		!lists.AnyPair(a.borderline, b.values, a.near) &&
		!slices.ContainsFunc(a.Texts, func(text string) bool { return slices.Contains(b.Texts, text) })
}

// read returns the values that a free answer gives, in order.
func (a Answer) read(text string) []string {
	if a.property == "" {
		return lists.Map(a.lexicon.Find(text), func(m scene.Mention) string { return m.Class })
	}
	var values []string
	for _, word := range english.Words(text) {
		if n, ok := english.ParseNumber(word); ok && a.property == question.Count {
			values = append(values, strconv.Itoa(n))
		} else if value := vocab.Lenient.Value(vocab.Attribute(a.property), word); value != "" {
			values = append(values, value)
		}
	}
	return values
}

func (a Answer) same(x, y string) bool {
	return x == y || a.property == "" && (a.lexicon.IsA(x, y) || a.lexicon.IsA(y, x))
}

func (a Answer) near(x, y string) bool {
	if a.property == "" {
		return a.lexicon.Related(x, y)
	}
	return vocab.Lenient.Near(x, y)
}
