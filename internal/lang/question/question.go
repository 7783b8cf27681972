package question

import (
	"errors"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
)

// The reasons why a question does not parse.
var (
	ErrForm    = errors.New("not a question about where something is")
	ErrWording = errors.New("unknown word or irregular grammar")
)

// Gap is the side of a relation that a question asks for.
type Gap int

// The gaps.
const (
	Subject Gap = iota // "What is on the desk?"
	Object             // "What is the lamp on?"
)

// Question asks which object stands in a relation to a named one.
type Question struct {
	Asked   string // the words after "what", such as "kind of appliance"; empty for a plain "what"
	Gap     Gap
	Verb    string // such as "hanging", or empty
	Setting string // such as "on the wall" in "What is on the wall above the bed?"
	wording.Preposition
	Anchor NounPhrase // the object that the question names
}

// AskedNoun returns the noun that is asked for, in the singular, or "" for a plain "what".
func (q Question) AskedNoun() string {
	if i := strings.LastIndex(q.Asked, " of "); i >= 0 {
		return english.Singular(q.Asked[i+len(" of "):])
	}
	return english.Singular(q.Asked)
}

// HasPosture reports whether the verb says how the object is held, as "hanging" does and "located" does not.
func (q Question) HasPosture() bool { return q.Verb != "" && !neutralVerbs[q.Verb] }

// String writes the question in correct English.
func (q Question) String() string {
	words := strings.Fields("what " + q.Asked)
	predicate := strings.Fields(q.Verb + " " + q.Setting + " " + q.Text)
	if q.Gap == Object {
		be := english.Be(strings.Join(append(slices.Clone(q.Anchor.Part), q.Anchor.Noun), " "))
		if q.Anchor.Link != nil && q.Anchor.Link.Text == "and" {
			be = "are"
		}
		return english.Ask(slices.Concat(words, []string{be}, q.Anchor.Words(), predicate))
	}
	be := english.Be(q.Asked)
	if english.IsPlural(words[len(words)-1]) { // "what kind of machines are"
		be = "are"
	}
	if q.Verb == "seen" || q.Verb == "found" {
		be = "can be"
	}
	return english.Ask(slices.Concat(words, []string{be}, predicate, q.Anchor.Words()))
}

// Parse reads "What is on the desk?", "What sits on the desk?", "What is the lamp on?",
// "What does the lamp sit on?" and "The lamp is on what?", each with an optional noun after "what".
func Parse(text string) (Question, error) {
	words := questionWords(text)
	i := slices.IndexFunc(words, func(w string) bool { return w == "what" || w == "which" })
	if i < 0 || AskedRelation(words) == "" {
		return Question{}, ErrForm
	}
	asked, rest := parseAsked(words[i+1:])
	var q Question
	var ok bool
	switch be := slices.IndexFunc(words[:i], isCopula); {
	case i == 0:
		q, ok = parseClause(rest)
	case len(rest) == 0 && be == i-1: // "On the desk is what?"
		q, ok = parsePlace(words[:be])
	case len(rest) == 0 && be > 0: // "The lamp is on what?"
		q, ok = parseReordered(words[:be], words[be+1:i])
	case len(rest) > 1 && be < 0 && isCopula(rest[0]): // "On what is the lamp?"
		q, ok = parseReordered(rest[1:], words[:i])
	}
	if !ok {
		return Question{}, ErrWording
	}
	q.Asked = asked
	return q, nil
}

// ParseWhere returns the object that a question such as "Where is the lamp kept?" asks about.
func ParseWhere(text string) (NounPhrase, error) {
	words := questionWords(text)
	if len(words) == 0 || words[0] != "where" {
		return NounPhrase{}, ErrForm
	}
	for _, opening := range []string{"is", "are", "was", "were", "does", "do", "can i find", "can you find", "can"} {
		rest, ok := cut(words[1:], opening)
		if !ok || len(rest) == 0 {
			continue
		}
		last := rest[len(rest)-1]
		if neutralVerbs[last] || postures[last] || strings.HasPrefix(opening, "do") && finiteVerbs[last] != "" {
			rest = rest[:len(rest)-1]
		}
		if len(rest) > 0 && rest[len(rest)-1] == "be" {
			rest = rest[:len(rest)-1]
		}
		if n, ok := parseNoun(rest); ok {
			return n, nil
		}
	}
	return NounPhrase{}, ErrWording
}

// ParseSide returns the two objects of "On which side of the desk is the lamp?".
func ParseSide(text string) (subject, anchor NounPhrase, err error) {
	words := questionWords(text)
	be := slices.IndexFunc(words, isCopula)
	if be < 5 || !slices.Contains([]string{"on", "to", "at"}, words[0]) || words[2] != "side" || words[3] != "of" {
		return subject, anchor, ErrForm
	}
	anchor, ok := parseNoun(words[4:be])
	if !ok {
		return subject, anchor, ErrWording
	}
	subject, err = ParseWhere("where " + strings.Join(words[be:], " "))
	return subject, anchor, err
}

// ParsePlace reads a place such as "left of bed" or "on the wall above the sink", and returns the
// question that asks what is there.
func ParsePlace(text string) (Question, bool) { return parsePlace(english.Words(text)) }

func questionWords(text string) []string {
	var words []string
	for _, word := range english.Words(text) {
		if word == "what's" || word == "where's" || word == "that's" {
			words = append(words, strings.TrimSuffix(word, "'s"), "is")
		} else {
			words = append(words, word)
		}
	}
	return words
}

func isCopula(word string) bool {
	return word == "is" || word == "are" || word == "was" || word == "were"
}

// cut returns words without the given opening, and whether they had it.
func cut(words []string, opening string) ([]string, bool) {
	prefix := strings.Fields(opening)
	if len(words) >= len(prefix) && slices.Equal(words[:len(prefix)], prefix) {
		return words[len(prefix):], true
	}
	return words, false
}

// parseAsked reads the noun phrase after "what", if there is one.
func parseAsked(words []string) (asked string, rest []string) {
	n := 0
	for n < len(words) {
		word := words[n]
		if n+2 < len(words) && words[n+1] == "of" && kinds[english.Singular(word)] {
			n += 2
			continue
		}
		verb := word == "can" && n+1 < len(words) && words[n+1] == "be" || word == "stands" || word == "sets"
		if verb || !isNoun(word) && !isModifier(word) {
			break
		}
		n++
	}
	if n == 0 || !isNoun(words[n-1]) {
		return "", words
	}
	return strings.Join(words[:n], " "), words[n:]
}

var kinds = english.NewSet("kind type sort piece")

// parseClause reads what follows "what" and its noun.
func parseClause(words []string) (Question, bool) {
	if len(words) < 2 {
		return Question{}, false
	}
	verb, rest := words[0], words[1:]
	switch participle := finiteVerbs[strings.TrimSuffix(verb, "s")]; {
	case isCopula(verb):
		rest, _ = cut(rest, "there")
		if q, ok := parsePlace(rest); ok {
			return q, true
		}
		return parseStranded(rest)
	case verb == "can" && rest[0] == "be":
		return parsePlace(rest[1:])
	case participle != "":
		return parsePlace(append([]string{participle}, rest...))
	case verb == "does" || verb == "do":
		for i, word := range slices.Backward(rest) {
			if finiteVerbs[word] != "" {
				return parseStranded(slices.Concat(rest[:i], []string{finiteVerbs[word]}, rest[i+1:]))
			}
		}
	}
	return Question{}, false
}

// parseReordered reads a clause whose preposition is to be moved to the end. It refuses one with a second
// relation, since "the bin is by the desk near what" does not say which object is near.
func parseReordered(subject, predicate []string) (Question, bool) {
	q, ok := parseStranded(slices.Concat(subject, predicate))
	link := q.Anchor.Link
	if link == nil || link.Relation == "" && link.Object.Link == nil {
		return q, ok
	}
	_, _, rest, simple := parsePredicate(predicate)
	return q, ok && simple && len(rest) == 0 && !link.Object.IsObject() && link.Object.Link == nil
}

// parseStranded reads a noun phrase and then a preposition that has no object.
func parseStranded(words []string) (Question, bool) {
	for i := 1; i < len(words); i++ {
		verb, p, rest, ok := parsePredicate(words[i:])
		if !ok || len(rest) > 0 {
			continue
		}
		if anchor, ok := parseNoun(words[:i]); ok && anchor.Determiner != "" && anchor.IsObject() {
			return Question{Gap: Object, Verb: verb, Preposition: p, Anchor: anchor}, true
		}
	}
	return Question{}, false
}

func parsePlace(words []string) (Question, bool) {
	verb, p, rest, ok := parsePredicate(words)
	if !ok {
		return Question{}, false
	}
	anchor, ok := parseNoun(rest)
	// In "opposite side of door", "opposite" is an adjective.
	if !ok || p.Relation == wording.Across && rest[0] == "side" || !fits(p.Relation, anchor) {
		return Question{}, false
	}
	q := Question{Verb: verb, Preposition: p, Anchor: anchor}
	// In "on the wall above the bed" the wall is only the setting.
	surface := p.Relation == relations.On || p.Relation == relations.Inside || p.Relation == wording.Touching
	inCorner := slices.Contains(anchor.Part, "corner") && anchor.Head() == "room"
	if link := anchor.Link; surface && (isSettingNoun(anchor.Head()) || inCorner) && link != nil && link.Object.IsObject() {
		if verb, _, _, ok := parsePredicate(strings.Fields(link.Text)); ok && verb == "" {
			anchor.Link = nil
			q.Setting = p.Text + " " + strings.Join(anchor.Words(), " ")
			q.Preposition, q.Anchor = wording.Preposition{Relation: link.Relation, Text: link.Text}, link.Object
		}
	}
	return q, true
}

func isVerb(word string) bool { return neutralVerbs[word] || postures[word] }

// parsePredicate reads an optional verb, an optional adverb and a preposition.
func parsePredicate(words []string) (verb string, p wording.Preposition, rest []string, ok bool) {
	if _, n := wording.Match(words); n == 0 && len(words) > 0 && isVerb(words[0]) {
		verb, words = words[0], words[1:]
		if correct, ok := misusedVerbs[verb]; ok {
			verb = correct
		}
	}
	p, n := wording.Match(words)
	if n == 0 && len(words) > 0 && adverbs[words[0]] { // "right next to" holds no direction
		p, n = wording.Match(words[1:])
		p.Text = words[0] + " " + p.Text
		return verb, p, words[1+n:], n > 0
	}
	return verb, p, words[n:], n > 0
}

var misusedVerbs = map[string]string{"hanged": "hung", "laying": "lying", "put": "placed"}
