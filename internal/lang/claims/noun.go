package claims

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
)

// dropFalseNames takes the class from each token that is spelled like one but names no object here.
func (s sentence) dropFalseNames() {
	for i := range s {
		if s.names(i) && s.isVerb(i) {
			s[i].class = ""
		}
	}
	purpose := false
	for i, t := range s {
		switch w := t.word; {
		case w == "for", uses[w] && (strings.HasSuffix(w, "ing") || s.word(i-1) == "to" || modals[s.word(i-1)]):
			purpose = true
		case w == "where" && slices.ContainsFunc(s[i:], func(t token) bool { return modals[t.word] }):
			purpose = true // "a shelf where books can be kept"
		case w == "a", w == "an", w == "the", w == ":", openers[w], copulas[w], verbs[w], w == "with", isNumber(w):
			purpose = false
		case w == "," && !s.names(i-1):
			purpose = false
		}
		if s.names(i) && (purpose || s.isModifier(i) || needArticle[t.word] && !s.isCounted(i)) {
			s[i].class = ""
		}
	}
}

var subjectWords = english.NewSet("you one it they which that we i also")

func (s sentence) isVerb(i int) bool {
	w, before, after := s.word(i), s.word(i-1), s.word(i+1)
	switch {
	case !alsoVerbs[w]:
		return false
	case w == "can":
		return !articles[before] && !prepositions[after] && after != "" && !marks[after] || s.names(i-1)
	case w == "stands":
		return !isNumber(before) && !articles[before]
	case before == "one", before == "also" && copulas[s.word(i-2)]:
		return false
	case before == "to":
		return !s[i].plural && s.word(i-2) != "next" && s.word(i-2) != "adjacent"
	}
	return modals[before] || subjectWords[before] || w == "stand" && i > 0 && s[i-1].plural ||
		s.names(i-1) && (articles[after] || after == "up")
}

func (s sentence) isModifier(i int) bool {
	after := s.word(i + 1)
	switch {
	case s[i].hyphen && i+1 < len(s) && s[i+1].start == s[i].end+1, i > 1 && s[i-1].hyphen && s[i-1].word == "to":
		return true
	case s[i].word == "light" && (vocab.Strict.Value(vocab.Color, after) != "" || after == "colored" || after == "wood"):
		return true
	case s[i].word == "wall" && after == "mounted" && s.names(i+2):
		return true
	case s[i].plural:
		return false
	}
	return heads[after] || s.names(i+1) && s[i+1].class != s[i].class
}

// isCounted reports whether the name at i is that of one thing, as in "a light" but not "warm light".
func (s sentence) isCounted(i int) bool {
	if s.word(i) == "laundry" {
		return false
	}
	for j := s.phraseStart(i); j < i; j++ {
		if w := s.word(j); w == "a" || w == "an" || w == "another" || w == "one" || w == "no" || w == "the" && j == i-1 {
			return true
		}
	}
	return false
}

func isNumber(word string) bool {
	_, ok := english.ParseNumber(word)
	return ok
}

// phraseStart returns the first token of the noun phrase whose noun is at i.
func (s sentence) phraseStart(i int) int {
	const longest = 9
	j := i
	for ; j > 0 && i-j < longest; j-- {
		w := s.word(j - 1)
		switch {
		case s.names(j - 1):
			return j
		case s[j-1].hyphen, j > 1 && s[j-2].hyphen:
		case w == "of" && groups[s.word(j-2)]:
		case articles[w] || w == "no":
			return j - 1
		case w == "and" || w == ",":
			if !s.joinsAdjectives(j-1, i) {
				return j
			}
		case participles[w] && articles[s.word(j-2)], (w == "opposite" || w == "adjacent") && articles[s.word(j-2)]:
		case isFunctionWord(w):
			return j
		}
	}
	return j
}

// joinsAdjectives reports whether the comma or "and" at i stands between adjectives of the noun.
func (s sentence) joinsAdjectives(i, noun int) bool {
	_, value := s.attribute(i - 1)
	if value == "" || i+1 == noun || isNumber(s.word(i+1)) {
		return false
	}
	return !copulas[s.word(i-2)]
}

func isFunctionWord(w string) bool {
	return marks[w] || conjunctions[w] || copulas[w] || prepositions[w] || verbs[w] || participles[w] ||
		openers[w] || relatives[w] || negations[w] || modals[w] || w == "it" || w == "them"
}

// A phrase is a noun with the words before it, or a pronoun.
type phrase struct {
	class       string // empty for what is no object, such as the room
	plural      bool
	negated     bool
	first, last int // tokens
	start       int // in the text
}

var (
	inexact  = english.NewSet("about around approximately roughly least than over nearly or to")
	subgroup = english.NewSet("additional more other remaining another")
	units    = english.NewSet(`meter meters metre metres m cm foot feet ft inch inches seater seat drawer door tier
		person sides side legged x`)
)

// count returns the number that the phrase gives, or "", and whether it may not be the whole number.
func (s sentence) count(p phrase) (number string, loose bool) {
	if n, ok := s.tally(p); ok {
		return strconv.Itoa(n), false
	}
	for j := p.last - 1; j >= p.first; j-- {
		w := s.word(j)
		n, ok := english.ParseNumber(w)
		switch {
		case w == "single" && s[p.last].class != "bed":
			return "1", false
		case w == "pair" && english.Singular(s.word(p.last)) != s.word(p.last):
			return "2", false
		case !ok || s[j].hyphen || units[s.word(j+1)] && j+1 < p.last || groups[s.word(j+1)] && s.word(j+1) != "total":
			continue
		case n == 1 && s.word(j-1) != "only" && s.word(j-1) != "is" && s.word(j-1) != "has" && w != "1":
			return "", false
		case n != 1 && !p.plural && j+1 < p.last, subgroup[s.word(j-1)], subgroup[s.word(j+1)]:
			return "", false
		}
		if j > 0 && s[j-1].hyphen {
			tens, ok := english.ParseNumber(s.word(j - 1))
			if !ok || tens < 20 || n > 9 {
				return "", false
			}
			n += tens
		}
		return strconv.Itoa(n), inexact[s.word(j-1)] || s.word(j+1) == "or"
	}
	return "", false
}

// tally returns the number after the name in an inventory: "Chairs: 4", "Chairs (4)" or "TV: none".
func (s sentence) tally(p phrase) (n int, ok bool) {
	mark, w, after := s.word(p.last+1), s.word(p.last+2), s.word(p.last+3)
	if mark != ":" && mark != "(" || after != "" && after != ")" && (after != "," || mark == "(") {
		return 0, false
	}
	if w == "none" {
		return 0, true
	}
	return english.ParseNumber(w)
}
