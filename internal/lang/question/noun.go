package question

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/relations"
)

// NounPhrase is an object as a speaker names it: "the foot of / the / small / bunk bed / by the door".
type NounPhrase struct {
	Part       []string // such as "the foot of"
	Determiner string   // empty where the source has none
	Modifiers  []string
	Noun       string // the compound, such as "coffee table"
	Link       *Link  // what follows the noun, if anything
}

// Link ties a noun to the phrase after it.
type Link struct {
	Text     string             // such as "by", "that is hanging on", "with", "of" or "and"
	Relation relations.Relation // empty unless Text is spatial
	Object   NounPhrase
}

// HasVerb reports whether the link starts with a verb, like "hanging over".
func (l Link) HasVerb() bool {
	first, _, _ := strings.Cut(l.Text, " ")
	return isVerb(first)
}

// Head returns the last word of the noun in the singular: "table" for "two coffee tables".
func (n NounPhrase) Head() string {
	return english.Singular(n.Noun[strings.LastIndexByte(n.Noun, ' ')+1:])
}

// Mentions reports whether head is the head of this phrase or of one linked to it.
func (n NounPhrase) Mentions(head string) bool {
	return n.Head() == head || n.Link != nil && n.Link.Object.Mentions(head)
}

// IsObject reports whether the phrase names a thing, as opposed to the room, its shell or a region.
func (n NounPhrase) IsObject() bool {
	head := n.Head()
	return !places[head] && (!parts[head] || amounts[head] || n.Noun != head && head == "top")
}

// IsVague reports whether the phrase is a region of nothing in particular, like "the top left".
func (n NounPhrase) IsVague() bool {
	return faces[n.Head()] && !n.IsObject() || bareSide([]string{n.Head()}) != ""
}

// IsSupport reports whether things can be both on and under the object.
func (n NounPhrase) IsSupport() bool { return supports[n.Head()] }

// IsFixture reports whether the object lies flat against a wall, like a picture.
func (n NounPhrase) IsFixture() bool { return fixtures[n.Head()] }

// Name returns the noun with the modifiers that describe the object itself, so without "other" or "left".
func (n NounPhrase) Name() string {
	if slices.ContainsFunc(n.Modifiers, func(word string) bool { return selectors[word] }) {
		return n.Noun
	}
	return strings.Join(append(slices.Clone(n.Modifiers), n.Noun), " ")
}

// Words writes the phrase, with the articles that its source left out.
func (n NounPhrase) Words() []string { return n.words("the") }

func (n NounPhrase) words(article string) []string {
	core := slices.Concat(n.Modifiers, strings.Fields(n.Noun))
	if len(n.Part) > 1 && amounts[english.Singular(n.Part[len(n.Part)-2])] {
		article = "" // "a row of chairs"
	}
	if core[0] == "one" {
		article = ""
	}
	determiner := cmp.Or(n.Determiner, article)
	if determiner == "a" || determiner == "an" {
		switch {
		case !english.IsPlural(n.Noun) && !english.IsMass(n.Noun):
			determiner = english.Article(core[0])
		case article == "a": // "with arms"
			determiner = ""
		default:
			determiner = article
		}
	}
	words := slices.Concat(n.Part, strings.Fields(determiner), core)
	if n.Link == nil {
		return words
	}
	article = "the"
	if n.Link.Text == "with" {
		article = "a"
	}
	return slices.Concat(words, strings.Fields(n.Link.Text), n.Link.Object.words(article))
}

// ParseNoun parses text that is one noun phrase, with or without its articles.
func ParseNoun(text string) (NounPhrase, bool) { return parseNoun(english.Words(text)) }

// Named returns the object that a free answer names, even in words outside the vocabulary: the last
// word before any preposition. It reports false for a place, a number, an attribute or "nothing".
func Named(answer string) (NounPhrase, bool) {
	words := english.Words(answer)
	for i, word := range words {
		_, _, _, place := parsePredicate(words[i:])
		if place || isCopula(word) || word == "with" || word == "of" || word == "from" || word == "to" {
			words = words[:i]
			break
		}
	}
	if len(words) == 0 || denials[words[0]] {
		return NounPhrase{}, false
	}
	last := words[len(words)-1]
	return NounPhrase{Noun: last}, isNoun(last) || !isModifier(last)
}

var denials = english.NewSet("no not none nothing yes")

func parseNoun(words []string) (NounPhrase, bool) {
	n, rest, ok := parseCore(words)
	if !ok || len(rest) == 0 {
		return n, ok
	}
	if rest[0] == "of" && parts[n.Head()] {
		return parsePart(n, rest[1:])
	}
	link, ok := parseLink(rest)
	if ok && link.Text == "of" && !places[link.Object.Head()] && n.Head() != "door" && n.Head() != "shelf" {
		return n, false
	}
	n.Link = &link
	return n, ok
}

// parsePart parses the whole of which part is a region ("the foot of the bed") or an amount ("a row of chairs").
func parsePart(part NounPhrase, words []string) (NounPhrase, bool) {
	whole, ok := parseNoun(words)
	if !ok {
		return whole, false
	}
	whole.Part = slices.Concat(part.Words(), []string{"of"}, whole.Part)
	return whole, true
}

var amounts = english.NewSet("row pair set stack group pile piece trio line cluster roll")

func parseLink(words []string) (Link, bool) {
	var link Link
	if words[0] == "with" || words[0] == "and" || words[0] == "of" {
		link.Text, words = words[0], words[1:]
	} else {
		if len(words) > 2 && (words[0] == "that" || words[0] == "which") && isCopula(words[1]) {
			link.Text, words = words[0]+" "+words[1], words[2:]
		}
		verb, p, rest, ok := parsePredicate(words)
		if !ok {
			return link, false
		}
		link.Text = strings.Join(strings.Fields(link.Text+" "+verb+" "+p.Text), " ")
		link.Relation, words = p.Relation, rest
	}
	var ok bool
	link.Object, ok = parseNoun(words)
	return link, ok && (link.Relation == "" || fits(link.Relation, link.Object))
}

// fits reports whether a relation can take the anchor: nothing is between one chair or in a table.
func fits(r relations.Relation, anchor NounPhrase) bool {
	switch r {
	case relations.Between:
		return english.IsPlural(anchor.Noun) || anchor.Link != nil && anchor.Link.Text == "and"
	case relations.Inside:
		return len(anchor.Part) > 0 || !solids[anchor.Head()]
	default:
		return true
	}
}

var solids = english.NewSet("table desk wall floor counter door left right side")

// parseCore reads a determiner, modifiers and up to three nouns, and returns the words left over.
func parseCore(words []string) (n NounPhrase, rest []string, ok bool) {
	if len(words) > 0 && determiners[words[0]] {
		n.Determiner, words = words[0], words[1:]
		if n.Determiner == "this" || n.Determiner == "these" {
			n.Determiner = "the"
		}
	}
	end := coreEnd(words)
	if end == 0 {
		return n, nil, false
	}
	start := 0
	for ; start < end-1 && (isModifier(words[start]) || words[start] == "and" || isFlatScreen(words[:start+1])); start++ {
		word := words[start]
		if count, ok := english.ParseNumber(word); ok {
			if count != 1 && !english.IsPlural(words[end-1]) {
				return n, nil, false
			}
			word = english.NumberWord(count)
		}
		n.Modifiers = append(n.Modifiers, word)
	}
	nouns := words[start:end]
	n.Noun = strings.Join(nouns, " ")
	return n, words[end:], isCompound(nouns)
}

func isFlatScreen(words []string) bool {
	return len(words) > 1 && words[len(words)-2] == "flat" && words[len(words)-1] == "screen"
}

// coreEnd returns the length of the run of modifiers and nouns that words start with.
func coreEnd(words []string) int {
	for i, word := range words {
		afterNoun := i > 0 && isNoun(words[i-1])
		if afterNoun && !selectors[words[i-1]] {
			if _, _, _, ok := parsePredicate(words[i:]); ok {
				return i
			}
		}
		joinsAdjectives := word == "and" && i > 0 && !afterNoun && i+1 < len(words) && isAdjective(words[i+1])
		if !joinsAdjectives && !isNoun(word) && !isModifier(word) {
			return i
		}
	}
	return len(words)
}

func isCompound(nouns []string) bool {
	last := len(nouns) - 1
	for i, word := range nouns {
		// "Kitchen wooden cabinet" and "chairs table" are not English; "clothes dryer" is.
		if !isNoun(word) || i < last && english.Singular(word) != word {
			return false
		}
	}
	if last > 0 && selectors[nouns[last]] && nouns[last] != "top" && !selectors[nouns[0]] {
		return false
	}
	return len(nouns) <= 4 && !qualifiers[nouns[last]]
}
