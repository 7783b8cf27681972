package dialogue

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// templates words each kind of question. A template names the topic {it}, and {a} and {b} the other things.
var templates = map[kind][]string{
	exist:          {"is there {noun} {relation} {it}", "do you see {noun} {relation} {it}", "can you see {noun} {relation} {it}"},
	queryObject:    {"which object is {relation} {it}", "what is the object {relation} {it}", "what kind of object is {relation} {it}"},
	queryColor:     {"what color is {it}", "which color is {it}", "can you tell what color {it} is"},
	verifyColor:    {"is {it} {color}", "is {it} {color} in color", "would you say {it} is {color}"},
	queryRelation:  {"is {it} {relation} {a}", "would you say {it} is {relation} {a}"},
	verifyRelation: {"is {it} {relation} {a}", "is {it} located {relation} {a}", "would you say {it} is {relation} {a}"},
	sameColor:      {"is {it} the same color as {a}", "does {it} have the same color as {a}"},
	sameRelation:   {"is {a} in that same position relative to {b}", "does the same relation hold between {a} and {b}"},
}

var (
	// echoes word a question about the colour that the last turn asked for.
	echoes = []string{"is {a} the same color", "does {a} have that color too", "is {a} also that color"}
	// pointers bring up a topic, so that "it" can mean nothing else.
	pointers = []string{"Look at", "Find", "Take a look at", "Consider"}
	// turns bring up a new topic in the middle of a dialogue.
	turns = []string{"Now look at", "Now find", "Next, look at", "Now consider"}
)

// opening words a question that brings up its topic. If it names anything else, the topic gets a
// sentence of its own and is "it" from there on.
func (v *view) opening(rng *rand.Rand, q *question, lead []string) string {
	alone := q.kind == queryColor || q.kind == verifyColor || q.kind == queryObject && len(q.except) == 0
	if alone && q.topic.relation == nil {
		return v.phrase(q, seeded.Pick(rng, templates[q.kind]...), q.topic.String())
	}
	return seeded.Pick(rng, lead...) + " " + q.topic.String() + ". " + v.phrase(q, seeded.Pick(rng, templates[q.kind]...), pronoun(q.topic))
}

// sequel words a question that follows on from the last, and does not name its topic. With echo,
// the last turn has brought out a colour to point back to.
func (v *view) sequel(rng *rand.Rand, q *question, echo bool) string {
	forms := templates[q.kind]
	if q.kind == sameColor && echo {
		forms = echoes
	}
	if q.kind == sameRelation && q.relation != nextTo {
		forms = forms[:1] // "between" does not say which is on which
	}
	form := seeded.Pick(rng, forms...)
	if rng.IntN(4) == 0 && len(q.except) == 0 {
		form = "and " + form
	}
	return v.phrase(q, form, pronoun(q.topic))
}

// pronoun stands for the topic. A person is only ever the object of a preposition.
func pronoun(topic *path) string {
	switch {
	case topic.noun == nil:
		return "that object"
	case men[topic.noun.Head]:
		return "him"
	case women[topic.noun.Head]:
		return "her"
	}
	return "it"
}

// phrase fills in a template.
func (v *view) phrase(q *question, form, topic string) string {
	var noun, relation, a, b string
	if len(q.except) > 0 {
		form = v.aside(q.except) + ", " + form
	}
	if q.noun != nil {
		noun = english.Article(q.noun.Name) + " " + q.noun.Name
	}
	if q.other != nil {
		a = q.other.String()
	}
	if q.third != nil {
		b = q.third.String()
	}
	if q.inverse {
		topic, a = a, topic
	}
	if q.relation != nil {
		relation = q.relation.words
		if q.relation == closer && q.inverse {
			form += " than {b} is"
		} else if q.relation == closer {
			form += " than to {b}"
		}
		if v.framed(q.relation) && q.inverse {
			form += ", as you face its front"
		} else if v.framed(q.relation) {
			form += ", as you face the front of {a}"
		}
	}
	if q.alternative != nil {
		relation = choice(q.relation, q.alternative)
	}
	text := strings.NewReplacer("{it}", topic, "{a}", a, "{b}", b, "{noun}", noun, "{relation}", relation, "{color}", q.color).Replace(form)
	return english.Capitalize(text) + "?"
}

// aside says which classes do not count as an answer.
func (v *view) aside(except []*noun) string {
	var list []string
	for _, n := range except {
		name := n.Name
		if len(slices.DeleteFunc(slices.Clone(v.things), func(t *thing) bool { return t.Name != n.Name })) > 1 {
			name = english.Plural(name)
		}
		list = append(list, "the "+name)
	}
	text := list[len(list)-1]
	if len(list) > 1 {
		text = strings.Join(list[:len(list)-1], ", ") + " and " + text
	}
	return "apart from " + text
}

// choice offers two relations, in an order that says nothing about which holds.
func choice(a, b *relation) string {
	for _, pair := range contrasts {
		if pair == [2]*relation{b, a} {
			a, b = b, a
		}
	}
	if a == left {
		return "to the left or to the right of"
	}
	return a.words + " or " + b.words
}
