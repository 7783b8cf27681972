package question

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
)

// Property is what a question asks about the objects that it names.
type Property string

// The properties.
const (
	Existence Property = "existence"
	Color     Property = "color"
	Shape     Property = "shape"
	Count     Property = "count"
)

var propertyWords = map[string]Property{
	"color": Color, "colour": Color, "colored": Color, "coloured": Color, "shape": Shape, "shaped": Shape,
}

// ParseProperty reads "What color is the lamp?", "What is the shape of the lamp?", "What color lamp
// is on the desk?", "The lamp is what color?" and "How many lamps are on the desk?". Where the objects
// are said to be becomes the link of the noun phrase.
func ParseProperty(text string) (Property, NounPhrase, error) {
	words := questionWords(text)
	if rest, ok := cut(words, "how many"); ok {
		n, ok := parseLocated(rest)
		return Count, n, wordingError(ok)
	}
	i := slices.IndexFunc(words, func(w string) bool { return propertyWords[w] != "" })
	if i < 1 {
		return "", NounPhrase{}, ErrForm
	}
	property, before, after := propertyWords[words[i]], words[:i], words[i+1:]
	var n NounPhrase
	ok := false
	switch opening := strings.Join(before, " "); {
	case len(after) == 0 && i > 2 && before[i-1] == "what" && isCopula(before[i-2]):
		n, ok = parseNoun(before[:i-2])
	case len(after) < 2:
		return "", n, ErrForm
	case opening == "what is the" && after[0] == "of":
		n, ok = parseNoun(after[1:])
	case opening != "what" && opening != "which":
		return "", n, ErrForm
	case isCopula(after[0]):
		n, ok = parseNoun(after[1:])
	case (after[0] == "does" || after[0] == "do") && after[len(after)-1] == "have":
		n, ok = parseNoun(after[1 : len(after)-1])
	default:
		after, _ = cut(after, "of")
		n, ok = parseLocated(after)
		// "What color leather chair" asks about the leather.
		ok = ok && !slices.Contains(n.Modifiers, "leather")
	}
	return property, n, wordingError(ok)
}

func wordingError(ok bool) error {
	if ok {
		return nil
	}
	return ErrWording
}

// converses say a relation from the other object's side.
var converses = map[relations.Relation]relations.Relation{
	relations.On: relations.Under, relations.Above: wording.Below, relations.Under: relations.Above,
	wording.Below: relations.Above, relations.Near: relations.Near,
}

// parseLocated reads a noun and a clause that says where it is: "lamps are there", "lamp sits on the desk".
func parseLocated(words []string) (NounPhrase, bool) {
	n, rest, ok := parseCore(words)
	if !ok || len(rest) < 2 {
		return n, false
	}
	switch verb, participle := rest[0], finiteVerbs[strings.TrimSuffix(rest[0], "s")]; {
	case isCopula(verb):
		rest, _ = cut(rest[1:], "there")
	case verb == "can" && rest[1] == "be":
		rest = rest[2:]
	case verb == "surround":
		rest = slices.Concat([]string{"around"}, rest[1:])
	case participle != "":
		rest = slices.Concat([]string{participle}, rest[1:])
	default:
		return n, false
	}
	if len(rest) == 0 || len(rest) == 1 && neutralVerbs[rest[0]] {
		return n, true
	}
	if q, ok := parseStranded(rest); ok { // "table is the lamp on"
		converse, ok := converses[q.Relation]
		n.Link = &Link{wording.Brief(converse), converse, q.Anchor}
		return n, ok && (!q.HasPosture() || q.Verb == "sitting")
	}
	link, ok := parseLink(rest)
	n.Link = &link
	return n, ok && link.Relation != ""
}

// IsSelector reports whether a modifier picks one object from others of its class, as "other" and "left" do.
func IsSelector(word string) bool { return selectors[word] }

// Posture returns the link's verb if it says how the object is held, as "hanging" does, else "".
func (l Link) Posture() string {
	for word := range strings.FieldsSeq(l.Text) {
		if postures[word] {
			return word
		}
	}
	return ""
}
