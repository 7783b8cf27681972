// Package reword says a question in other words, by rules, and checks rewordings from any source
// for the commonest changes of meaning.
package reword

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The reasons why a rewording is dropped.
var (
	ErrRepeat    = errors.New("repeats the question or another rewording")
	ErrFrame     = errors.New("only adds words before or after the question")
	ErrQuotation = errors.New("changes a quoted passage")
	ErrNegation  = errors.New("loses or adds a negation")
	ErrNumber    = errors.New("loses or adds a number")
	ErrDirection = errors.New("loses or adds a direction")
	ErrNoun      = errors.New("loses or adds a noun")
	ErrSwap      = errors.New("swaps the objects of a relation")
	ErrAsked     = errors.New("asks for something else")
)

// Split returns a question's first line, which may be reworded, and the passage below it, which may not.
// The passage keeps its line break.
func Split(question string) (stem, passage string) {
	question = strings.TrimSpace(question)
	if i := strings.IndexAny(question, "\r\n"); i >= 0 {
		return strings.TrimSpace(question[:i]), question[i:]
	}
	return question, ""
}

// A Guard admits the rewordings of one question. It compares words, so it can miss a change of
// meaning, and can drop a sound rewording that uses a synonym it does not know.
type Guard struct {
	lexicon       *scene.Lexicon
	stem, passage string
	quotations    []string
	source        content
	seen          map[string]bool
}

// NewGuard returns the guard for a question. The lexicon says which names of objects are synonyms.
func NewGuard(lexicon *scene.Lexicon, question string) *Guard {
	stem, passage := Split(question)
	return &Guard{lexicon, stem, passage, quotation.FindAllString(stem, -1), contentOf(lexicon, stem), map[string]bool{key(stem): true}}
}

func key(text string) string { return strings.Join(english.Words(text), " ") }

// frames reports whether a rewording holds all the words of the question, unchanged and in one run.
func frames(rewording, question string) bool {
	return strings.Contains(" "+key(spellOut.Replace(rewording))+" ", " "+key(spellOut.Replace(question))+" ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var quotation = regexp.MustCompile(`"[^"]+"|“[^”]+”|\(\)`)

// Admit returns the whole reworded question, or why it is dropped. The rewording may leave the
// question's passage out, which is then put back.
func (g *Guard) Admit(rewording string) (string, error) {
	stem, found := strings.CutSuffix(oneLine(rewording), " "+oneLine(g.passage))
	if _, passage := Split(rewording); !found && g.passage != "" && passage != "" {
		return "", ErrQuotation
	}
	words := key(stem)
	if g.seen[words] {
		return "", ErrRepeat
	}
	for _, quoted := range g.quotations {
		if !strings.Contains(stem, oneLine(strings.Trim(quoted, `"“”`))) {
			return "", ErrQuotation
		}
	}
	if err := g.source.compare(contentOf(g.lexicon, stem)); err != nil {
		return "", err
	}
	if frames(stem, g.stem) {
		return "", ErrFrame
	}
	g.seen[words] = true
	return stem + g.passage, nil
}

// content is what a rewording must keep.
type content struct {
	words      english.Set // all of them, in the singular
	nouns      []string
	numbers    []string
	directions []string
	anchors    []string // each direction with the object that it is taken from
	negations  int
	asked      string
}

func (c content) compare(other content) error {
	lacks := func(in content) func(string) bool { return func(noun string) bool { return !in.words[noun] } }
	switch {
	case c.negations != other.negations:
		return ErrNegation
	case !slices.Equal(c.numbers, other.numbers):
		return ErrNumber
	case !slices.Equal(c.directions, other.directions):
		return ErrDirection
	case slices.ContainsFunc(c.nouns, lacks(other)) || slices.ContainsFunc(other.nouns, lacks(c)):
		return ErrNoun
	case !slices.Equal(c.anchors, other.anchors):
		return ErrSwap
	case c.asked != other.asked:
		return ErrAsked
	}
	return nil
}

var (
	negations = english.NewSet("no not never none nothing neither nor without except")
	// idioms hold words that look like a negation or a direction.
	idioms        = newPattern(idiomWords)
	idiomsAnyCase = newPattern(`(?i)` + idiomWords)
)

const idiomWords = `\b(?:or not|yes or no|based on|right (?:now|answer|option|choice)|over there)\b`

func contentOf(lexicon *scene.Lexicon, text string) content {
	c, lower := content{words: english.Set{}, asked: question.Sought(text)}, strings.ToLower(text)
	if idioms.matches(lower) {
		text = idiomsAnyCase.regexp().ReplaceAllString(text, "about")
	}
	tokens := sentence(tokenize(lexicon, text))
	for i, t := range tokens {
		singular := english.Singular(t.text)
		c.words[singular] = true
		switch number, direction := tokens.number(i), tokens.direction(i); {
		case negations[t.text]:
			c.negations++
		case number != "":
			c.numbers = append(c.numbers, number)
		case direction != "":
			c.directions = append(c.directions, direction)
			c.anchors = append(c.anchors, direction+" "+tokens.anchor(i))
		case t.noun && !generic[singular]:
			c.nouns = append(c.nouns, singular)
		}
	}
	slices.Sort(c.numbers)
	slices.Sort(c.directions)
	slices.Sort(c.anchors)
	return c
}

type sentence []token

// at returns the token at i, or an empty one beyond the ends.
func (s sentence) at(i int) token {
	if i < 0 || i >= len(s) {
		return token{}
	}
	return s[i]
}

// beforePronoun are the words after which "one" is no number.
var beforePronoun = english.NewSet("which the this that each")

func (s sentence) number(i int) string {
	word := s[i].text
	n, ok := english.ParseNumber(word)
	switch {
	case word == "one" && (beforePronoun[s.at(i-1).text] || s.at(i-1).noun):
		return ""
	case ok:
		return strconv.Itoa(n)
	case ordinals[word] || word[0] >= '0' && word[0] <= '9':
		return word
	}
	return ""
}

func isWh(word string) bool { return word == "what" || word == "which" }

// direction returns the direction that the word at i gives, or "".
func (s sentence) direction(i int) string {
	word, next := s[i].text, s.at(i+1).text
	switch word {
	case "right":
		if directionOf(next) != "" && !determiners[s.at(i-1).text] && !s.at(i-1).possessor { // "right next to"
			return ""
		}
	case "side":
		if isWh(s.at(i - 1).text) {
			return word
		}
	}
	if r := wording.Cue(word); r == relations.On || r == relations.Inside {
		return s.contact(i, string(r))
	}
	return directionOf(word)
}

// contact returns name if the "on" or "in" at i is about an object, as it is not in "on the left" or "in common".
func (s sentence) contact(i int, name string) string {
	j := i + 1
	if s.at(j).text == "top" {
		j++
	}
	for s.at(j).text == "of" || determiners[s.at(j).text] {
		j++
	}
	if j >= len(s) || isWh(s[j].text) || s[j].text == "?" || s[j].text == "." {
		vague := slices.ContainsFunc(s, func(t token) bool { return placeNouns[t.text] })
		if vague { // "Which side is it on?"
			return ""
		}
		return name
	}
	for ; s.at(j).noun; j++ {
		if s[j].class && !s[j].possessor {
			return name
		}
	}
	return ""
}

var (
	placeNouns = english.NewSet("side place location spot part position direction")
	linking    = english.NewSet("of to from side hand top away")
)

// anchor returns the words for the object that the direction at i is taken from, or "" if that is what is asked.
func (s sentence) anchor(i int) string {
	switch before := s.at(i - 1); {
	case before.text == "my":
		return "me"
	case before.possessor:
		return english.Singular(before.text)
	}
	j := i + 1
	for linking[s.at(j).text] || determiners[s.at(j).text] || j < len(s) && s.number(j) != "" {
		j++
	}
	if s.at(j).text == "me" {
		return "me"
	}
	var words []string
	for ; s.at(j).noun; j++ {
		if word := english.Singular(s[j].text); !generic[word] {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}
