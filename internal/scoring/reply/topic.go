package reply

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

// frameWords say that something is in a scene, and nothing of what or where.
var frameWords = english.NewSet(`a an the any some this that these those one ones it its they them their there theres here i im ive me my you your we our
	is are am was were be been being do does did has have had can could will would should to of in at for from as by and or but so however also
	see seen saw find found spot spotted notice observe observed detect detected identified show shows shown appear appears seem seems
	contain contains include includes feature features exist exists present visible located placed positioned situated available anywhere
	room scene scan image images picture photo view frame frames video space environment 3d provided given current
	indeed clearly definitely certainly actually really currently directly just only all such like within inside sign evidence
	please tell if whether answer yes question based unfortunately think believe`)

// IsFrame reports whether a lower-case word carries no content of its own in a question or reply about a scene.
func IsFrame(word string) bool { return frameWords[word] && word != "picture" }

// content returns the words that carry meaning, in the singular and without negators.
func content(words []string) (kept []string) {
	for i, w := range words {
		medium := w == "picture" && i > 1 && words[i-2] == "in"
		if !IsFrame(w) && !medium && !slices.Contains(negators, w) {
			kept = append(kept, english.Singular(w))
		}
	}
	return kept
}

// A topic is what a yes-or-no question asks, as the words that a reply must take up to bear on it.
type topic struct {
	words     []string // none if the question is not known
	thing     []string // the first of them, up to a place
	existence bool     // it asks whether the thing is there
}

func topicOf(question string) topic {
	if end := strings.LastIndexByte(question, '?'); end >= 0 {
		question = question[:end]
	}
	clauses := splitClauses(question)
	var words, place []string
	for i, c := range clauses {
		switch {
		case c.sentence != clauses[len(clauses)-1].sentence || len(clauses) > 1 && c.words[0] == "if":
		case words == nil && i < len(clauses)-1 && isPlace(c.words[0]): // "Near the door, is there a lamp?"
			place = append(place, c.words...)
		default:
			words = append(words, c.words...)
		}
	}
	words = append(words, place...)
	t := topic{words: content(words)}
	t.thing = t.words
	if i := slices.IndexFunc(t.words, isPlace); i > 0 {
		t.thing = t.words[:i]
	}
	t.existence = len(t.words) == 0 || (phrases{"there", "see", "find", "spot", "contain", "room have", "scene have", "present", "visible", "any", "is a", "is an"}).within(words)
	return t
}

func isPlace(word string) bool { return slices.Contains(places, word) }

// span returns the range of words that holds all of want, in order, or -1 twice.
func span(words, want []string) (from, to int) {
	from, next := -1, 0
	for i, w := range words {
		if next < len(want) && english.Singular(w) == want[next] {
			if next == 0 {
				from = i
			}
			if next++; next == len(want) {
				return from, i + 1
			}
		}
	}
	return -1, -1
}

// concerns reports whether words take up the question's thing, or name nothing else.
func (t topic) concerns(words []string) bool {
	from, _ := span(words, t.thing[:min(1, len(t.thing))])
	return len(t.words) == 0 || from >= 0 || len(content(words)) == 0
}

// degrees maps each comparative to the first of its sense, and opposites pairs those senses.
var (
	degrees = english.Synonyms(`nearer nearest closer closest, farther farthest further furthest, larger largest bigger biggest, smaller smallest,
		taller tallest higher highest longer longest, shorter shortest lower lowest, more most outnumber, fewer fewest less least,
		wider widest, narrower narrowest`)
	opposites = english.Synonyms("nearer farther, larger smaller, taller shorter, more fewer, wider narrower")
)

// IsComparative reports whether a lower-case word compares, as "closer" and "largest" do.
func IsComparative(word string) bool { return degrees[word] != "" }

// Compares returns 1 if words compare as the question does, -1 if they compare the other way
// ("farther" for "closer"), and otherwise 0.
func Compares(question string, words []string) int {
	for _, w := range words {
		if !IsComparative(w) {
			continue
		}
		for _, asked := range slices.Backward(english.Words(question)) {
			if degrees[asked] == degrees[w] {
				return 1
			}
			if opposites[degrees[asked]] == opposites[degrees[w]] {
				return -1
			}
		}
	}
	return 0
}
