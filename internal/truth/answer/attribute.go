package answer

import (
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/scene"
)

func isAttribute(word string) bool {
	attribute, _ := vocab.Lenient.Read(word)
	return attribute != ""
}

func (r *Room) value(object int, attribute string) (value string, sure bool) {
	all, known := r.attributes[object]
	if !known {
		all = r.graph.Attributes(r.id(object))
		r.attributes[object] = all
	}
	a := all.Color
	switch attribute {
	case "shape":
		a = all.Shape
	case "size":
		a = all.Size
	}
	return a.Value, a.Sure
}

// modifier returns the condition that a word such as "red" or "wooden" sets.
func (s search) modifier(word string) condition {
	described, wanted := vocab.Lenient.Read(word)
	attribute := string(described)
	if attribute == "" {
		return unverifiable
	}
	return func(object int) (refer.Fit, []scene.Fact) {
		switch value, sure := s.value(object, attribute); {
		case sure && value == wanted:
			return refer.Confirmed, []scene.Fact{s.fact(object, attribute, value)}
		case sure && !vocab.Lenient.Near(value, wanted):
			return refer.Refuted, nil
		}
		return refer.Open, nil
	}
}

// attribute answers "What color is the lamp?". For a plural, all the objects must have one value.
func (s search) attribute(property question.Property, n question.NounPhrase) (Answer, error) {
	attribute := string(property)
	if slices.ContainsFunc(n.Modifiers, func(word string) bool { return vocab.Lenient.Value(vocab.Attribute(property), word) != "" }) {
		return Answer{}, ErrGiveaway
	}
	named, err := s.all(n)
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Facts: named.facts, class: s.classes[named.objects[0]]}
	for _, object := range named.objects {
		value, sure := s.value(object, attribute)
		fact := s.fact(object, attribute, value)
		enough := sure || s.trust == Answered && s.graph.Judge(fact).Holds()
		if a.values = lists.AddNew(a.values, value); !enough || len(a.values) > 1 {
			return Answer{}, ErrUnsure
		}
		a.Facts = append(a.Facts, fact)
	}
	a.Texts = slices.Clone(a.values)
	return a, nil
}

// count answers "How many lamps are on the desk?". Every object of the class must be clearly in or out.
func (s search) count(n question.NounPhrase) (Answer, error) {
	candidates, err := s.candidates(n)
	if err != nil {
		return Answer{}, err
	}
	var a Answer
	for _, c := range candidates {
		switch {
		case s.lexicon.Unreliable(s.scene.Objects[c.object].Label):
			return Answer{}, ErrUnreliable
		case !c.named || c.fit != refer.Confirmed:
			return Answer{}, ErrUnsure
		}
		a.Facts, a.Objects = append(a.Facts, c.facts...), append(a.Objects, s.id(c.object))
	}
	total := strconv.Itoa(len(candidates))
	a.values, a.Texts = []string{total}, lists.AddNew([]string{total}, english.NumberWord(len(candidates)))
	if len(a.Facts) > 0 {
		return a, nil
	}
	for _, c := range candidates { // the whole class is counted
		if fact := s.fact(c.object, "count", total); s.graph.Judge(fact).Holds() {
			a.Facts = []scene.Fact{fact}
			return a, nil
		}
	}
	return Answer{}, ErrUnsure
}
