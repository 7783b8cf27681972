package meaning

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A slot is a kind of answer.
type slot struct {
	find    func(lexicon *scene.Lexicon, text string) []term
	echoes  bool // a reply may repeat terms of the question
	classes bool // its terms are the lexicon's classes
}

// A term is a value that a text names.
type term struct {
	value  string
	denied bool // "no lamp", "not red"
	listed bool // joined to the term before by "and", "or" or a comma
}

var (
	yesOrNo = slot{find: func(_ *scene.Lexicon, text string) []term {
		if answer, _ := reply.YesNo(text); answer != "" {
			return []term{{value: answer}}
		}
		return nil
	}}
	number = wordSlot(func(word string) string {
		if word == "none" {
			return "0"
		}
		if isNumber(word) {
			return word
		}
		return ""
	})
	color = attributeSlot(vocab.Color)
	shape = attributeSlot(vocab.Shape)
	size  = attributeSlot(vocab.Size)
	side  = relationSlot(sides...)
	hour  = slot{find: findHours, echoes: true}
	// looseRelations count only where no side is named, since "on the left" is not "on".
	loose          = []relations.Relation{relations.On, relations.Near, relations.Inside}
	looseRelations = relationSlot(loose...)
	relation       = slot{echoes: true, find: func(lexicon *scene.Lexicon, text string) []term {
		if sides := side.find(lexicon, text); len(sides) > 0 {
			return sides
		}
		return looseRelations.find(lexicon, text)
	}}

	object  = slot{find: findClasses, echoes: true, classes: true}
	anyText = slot{find: func(*scene.Lexicon, string) []term { return nil }}
)

// The slots, in the order in which they win a tie.
const (
	objectSlot = iota
	yesOrNoSlot
	numberSlot
	colorSlot
	shapeSlot
	sizeSlot
	sideSlot
	looseSlot
	hourSlot
	textSlot
	slotCount
)

var slots = [slotCount]slot{object, yesOrNo, number, color, shape, size, side, relation, hour, anyText}

// voteOf returns the slot of one answer. One that is just a colour or a number counts for that; "brown chair" is an object.
func voteOf(lexicon *scene.Lexicon, example string) int {
	normal := reply.Normalize(example)
	switch {
	case normal == "yes" || normal == "no":
		return yesOrNoSlot
	case !strings.Contains(normal, " ") && len(color.find(lexicon, normal)) > 0: // an orange is a class too
		return colorSlot
	case len(lexicon.Find(example)) > 0:
		return objectSlot
	case strings.Contains(normal, "clock") && len(bearingsOf(normal).hours) > 0:
		return hourSlot
	case isLoose(normal):
		return looseSlot
	}
	for at := numberSlot; at <= sideSlot; at++ {
		if len(slots[at].find(lexicon, normal)) > 0 {
			return at
		}
	}
	return textSlot
}

// elect returns the slot that most of the examples belong to, which is textSlot only where all do.
func elect(examples []string, vote func(string) int) int {
	var votes [slotCount]int
	for _, example := range examples {
		votes[vote(example)]++
	}
	if most := slices.Max(votes[:textSlot]); most > 0 {
		return slices.Index(votes[:], most)
	}
	return textSlot
}

// isLoose reports whether a text is one preposition, of a relation that names no side.
func isLoose(text string) bool {
	words := strings.Fields(text)
	p, n := wording.Match(words)
	return n == len(words) && slices.Contains(loose, p.Relation)
}

func relationSlot(among ...relations.Relation) slot {
	return wordSlot(func(word string) string {
		if r := relationOf(word); slices.Contains(among, r) {
			return string(r)
		}
		return ""
	})
}

// positives let "the bigger one" answer as "large" does.
var positives = english.Synonyms("large larger bigger, small smaller, tall taller, short shorter")

func attributeSlot(a vocab.Attribute) slot {
	return wordSlot(func(word string) string { return attributeOf(a, word) })
}

func attributeOf(a vocab.Attribute, word string) string {
	word = cmp.Or(positives[word], word)
	return cmp.Or(vocab.Strict.Value(a, word), vocab.Strict.Name(a, word))
}

func wordSlot(valueOf func(word string) string) slot {
	return slot{echoes: true, find: func(_ *scene.Lexicon, text string) (terms []term) {
		words, last := strings.Fields(reply.Normalize(text)), 0
		for i, word := range words {
			if value := valueOf(word); value != "" {
				gap := words[last:i]
				terms = append(terms, term{value, denies(gap), len(gap) == 0 || lists(gap)})
				last = i + 1
			}
		}
		return terms
	}}
}

func findClasses(lexicon *scene.Lexicon, text string) (terms []term) {
	last := 0
	for _, m := range lexicon.Find(text) {
		gap := strings.Fields(reply.Normalize(listMarks.Replace(text[last:m.Start])))
		t := term{m.Class, denies(gap), lists(gap)}
		if n := len(terms); n > 0 && strings.TrimSpace(text[last:m.Start]) == "" {
			terms[n-1].value = m.Class // "glass table": the last noun says what it is
		} else {
			terms = append(terms, t)
		}
		last = m.End
	}
	return terms
}

var (
	listMarks  = strings.NewReplacer(",", " and ", "&", " and ", "/", " and ")
	negations  = english.NewSet("no not isnt arent without")
	clauseEnds = english.NewSet("and or but just only")
	links      = english.NewSet("is are on in at by to of with under above below behind near next beside which that")
)

// denies reports whether the words before a term negate it.
func denies(before []string) bool {
	for _, word := range slices.Backward(before[max(len(before)-3, 0):]) {
		if negations[word] || clauseEnds[word] {
			return negations[word]
		}
	}
	return false
}

// lists reports whether the words between two terms make a list of them.
func lists(between []string) bool {
	return len(between) > 0 && len(between) <= 4 && (between[0] == "and" || between[0] == "or") &&
		!slices.ContainsFunc(between, func(word string) bool { return links[word] })
}
