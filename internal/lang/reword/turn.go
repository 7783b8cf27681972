package reword

import (
	"errors"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The further reasons why a rewording of a dialogue's turn is dropped.
var (
	ErrNoQuestion = errors.New("is not one question")
	ErrGivesAway  = errors.New("gives the answer away")
	ErrPronoun    = errors.New("loses or adds a pronoun")
	ErrGrounding  = errors.New("changes an attribute, a premise or the order of the objects")
)

var (
	pronouns = english.Synonyms("it its, they them their, he him his, she her, this that, these those, same")
	// aspects name what is asked of an object, and may stand anywhere in a question.
	aspects = english.NewSet("color shape size material relation relationship relative spatial")
	// fillers say nothing of the scene.
	fillers = english.NewSet(`see seen find found tell say know identify describe look looks appear appears exist exists spot notice
		call called consider think take located situated positioned placed`)
	openers = english.NewSet("what which where who whose how or")
)

// AdmitTurn returns a rewording of a dialogue's turn, or why it is dropped. Beyond what a [Guard]
// asks, it must keep the pronouns, add no word of the answers, and name the same things in the same
// order, since the next turn points back at them. What was "the" stays "the": that is the premise
// which makes a turn unanswerable.
func AdmitTurn(lexicon *scene.Lexicon, question, rewording string, answers []string) (string, error) {
	rewording = oneLine(rewording)
	body, ok := strings.CutSuffix(rewording, "?")
	if !ok || strings.ContainsAny(body, "?!:") || strings.Count(body, ".") > strings.Count(question, ".") { // a turn may have a lead-in
		return "", ErrNoQuestion
	}
	was, is := groundingOf(lexicon, question), groundingOf(lexicon, rewording)
	for _, answer := range answers {
		for _, t := range tokenize(lexicon, answer) {
			if word := english.Singular(t.text); is.words[word] && !was.words[word] && (word == "no" || !isClosedClass(word)) {
				return "", ErrGivesAway
			}
		}
	}
	if !slices.Equal(was.pronouns, is.pronouns) {
		return "", ErrPronoun
	}
	text, err := NewGuard(lexicon, question).Admit(rewording)
	switch {
	case err != nil:
		return "", err
	case was.open != is.open || !slices.Equal(was.aspects, is.aspects):
		return "", ErrAsked
	case !slices.Equal(was.path, is.path):
		return "", ErrGrounding
	}
	return text, nil
}

// grounding is what ties a turn to the scene graph and to the turn before it.
type grounding struct {
	words             english.Set // all of them, in the singular
	path              []string    // objects, attributes, relations and pronouns, as they come
	pronouns, aspects []string
	open              bool // not to be answered by yes or no
}

func groundingOf(lexicon *scene.Lexicon, text string) grounding {
	g, s := grounding{words: english.Set{}}, sentence(tokenize(lexicon, text))
	for i, t := range s {
		word := english.Singular(t.text)
		g.words[word] = true
		switch {
		case s.pronoun(i):
			g.pronouns, g.path = append(g.pronouns, pronouns[t.text]), append(g.path, pronouns[t.text])
		case s.direction(i) != "":
			g.path = append(g.path, s.direction(i))
		case (word == "on" || word == "in") && s.pronoun(i+1):
			g.path = append(g.path, word)
		case aspects[word]:
			g.aspects = append(g.aspects, word)
		case openers[t.text]:
			g.open = g.open || word != "which" || !s.at(i-1).noun
		case t.class || !isClosedClass(t.text) && !fillers[t.text] && !generic[word] && len(word) > 1:
			if s.at(i-1).text == "the" {
				word = "the " + word
			}
			g.path = append(g.path, word)
		}
	}
	slices.Sort(g.aspects)
	return g
}

// pronoun reports whether the word at i points back, as "that" does not in "the lamp that is" or "this room".
func (s sentence) pronoun(i int) bool {
	switch word, next := s.at(i).text, s.at(i+1).text; {
	case word == "that" && s.at(i-1).noun && (auxiliaries[next] || isVerb(next)):
		return false
	case word == "this" && (next == "room" || next == "scene" || next == "picture"):
		return false
	default:
		return pronouns[word] != ""
	}
}
