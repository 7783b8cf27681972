package meaning

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

var (
	determiners  = english.NewSet("a an the")
	relatives    = english.NewSet("that which who")
	pronouns     = english.NewSet("i you we it they one")
	contractions = english.NewSet("its theres thats theyre youre youll im id")
	courtesies   = english.NewSet("sure certainly okay ok alright hmm well great good sorry of based looking thanks hello")
	// discourse holds the words that make a phrase more than a bare answer.
	discourse = english.NewSet(`because since so therefore thus wait actually maybe perhaps possibly probably likely not or vs versus otherwise sure idea unable
		sorry cannot cant total yes no about approximately`)
	// padding adds nothing to an answer, besides the words that reply.IsFrame knows.
	padding = english.NewSet(`what which where how who with on go turn head move walk use object item thing color colour colored shape shaped made
		probably likely most about approximately around roughly towards toward facing called looks look looking sitting standing lying hanging mounted
		must need youre thats id say first total well then now direction way used`)
	identifies    = regexp.MustCompile(`(?i)^(it|that|this|they|those|the (object|item|thing))(['’](s|re)| (is|are|must|would|should|has to|appears|seems|looks))\b`)
	unitPattern   = regexp.MustCompile(`(?i)\bin (square |cubic )?(centi|milli)?(met(er|re)s|feet|inches|degrees)\b|\b(what is|what's|give|count) the (total )?(number|count|amount) of\b`)
	colorPattern  = regexp.MustCompile(`(?i)\b(what|which)('s| is| are)?( the)? colou?rs?\b|\bwhat colou?r`)
	verdictFirst  = regexp.MustCompile(`^(Yes|No), `)
	mannerPattern = regexp.MustCompile(`(?i)^(why|how (do|does|can|could|should|would|to))\b`)
	pairPattern   = regexp.MustCompile(`(?i)^(?:of|between|out of) ([^,]+) and ([^,]+), which\b`)
	sidePattern   = regexp.MustCompile(`(?i)\b(what|which) (direction|way|side)\b`)
)

// A kind is what a question's own words ask for.
type kind int

const (
	openKind kind = iota
	numberKind
	colorKind
	sideKind
	placeKind
	mannerKind // how to do something, or why, which no phrase answers
	eitherKind // one of two things, or of the sides, that it names
)

// wantedBy holds the terms that answer each kind of question, where they can be listed.
var wantedBy = map[kind]slot{openKind: object, colorKind: color, sideKind: side}

// A query is a question, as far as it helps to find the answer in a sentence.
type query struct {
	lexicon *scene.Lexicon
	text    string
	kind    kind
	given   english.Set // its words, in the singular
	normal  string      // its canonical form, once it is needed

	either, eitherNames [2]string                     // the two things that it offers, as written and in canonical form
	sides               map[relations.Relation]string // or the sides that it offers, each with its word
	anchored            bool                          // the sides are those of an object that it names, and not of the speaker
	subjects            []string                      // the classes whose side it asks
}

func newQuery(lexicon *scene.Lexicon, text string) *query {
	if end := strings.LastIndexByte(text, '?'); end >= 0 { // a situation may come before, and an instruction after
		if start := strings.LastIndex(text[:end], ". "); start >= 0 {
			text = text[start+2 : end]
		} else {
			text = text[:end]
		}
	}
	q := &query{lexicon: lexicon, text: text, given: make(english.Set, 32)}
	words := text
	if other := renamed(lexicon, text); other != text {
		words += " " + other
	}
	for _, t := range tokenize(words) {
		q.given[english.Singular(t.word)] = true
	}
	// A pattern is slow, so each is tried only where the question has a word that it needs.
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return q.given[w] })
	}
	switch {
	case has("many") && question.AsksHowMany(text) || hasAny(text, "met", "feet", "inches", "degrees", "number", "count", "amount") && unitPattern.MatchString(text):
		q.kind = numberKind
	case q.findSides() || q.findEither():
		q.kind = eitherKind
	case hasAny(text, "colo") && colorPattern.MatchString(text):
		q.kind = colorKind
	case has("direction", "way", "side") && sidePattern.MatchString(text):
		q.kind = sideKind
	case mannerPattern.MatchString(text):
		q.kind = mannerKind
	case q.given["where"] && !q.given["what"] && !q.given["which"]:
		q.kind = placeKind
	}
	return q
}

// hasAny reports whether a text holds one of some lower-case parts, in any case.
func hasAny(text string, parts ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// findEither finds the two things on either side of the question's "or".
func (q *query) findEither() bool {
	before, after, found := strings.Cut(q.text, " or ")
	if !found && strings.Contains(q.text, " and ") {
		if m := pairPattern.FindStringSubmatch(q.text); m != nil {
			before, after, found = m[1], m[2], true
		}
	}
	if !found {
		return false
	}
	left, right := tokenize(before), tokenize(after)
	right = slices.DeleteFunc(right, func(t token) bool {
		return reply.IsFrame(t.word) && t.word != "inside" || t.word == "on" && len(right) > 1
	})
	if len(left) == 0 || len(right) == 0 {
		return false
	}
	if left[len(left)-1].word == "," && len(left) > 1 {
		return false // three or more
	}
	q.either = [2]string{left[len(left)-1].word, right[0].word}
	if m := q.lexicon.Find(before); len(m) > 0 && m[len(m)-1].End == len(before) {
		q.either[0] = before[m[len(m)-1].Start:]
		if m = q.lexicon.Find(after); len(m) > 0 {
			q.either[1] = after[m[0].Start:m[0].End]
		}
	}
	q.eitherNames = [2]string{canonical(q.lexicon, q.either[0]), canonical(q.lexicon, q.either[1])}
	return q.either[0] != q.either[1]
}

// names reports whether the question names a class.
func (q *query) names(class string) bool {
	if q.normal == "" {
		q.normal = " " + canonical(q.lexicon, q.text) + " "
	}
	return strings.Contains(q.normal, " "+reply.Normalize(class)+" ")
}

// adds reports whether a token says something that the question does not.
func (q *query) adds(t token) bool {
	return !t.isMark() && !q.given[english.Singular(t.word)] && !idle(t.word)
}

func idle(word string) bool { return reply.IsFrame(word) || padding[word] || reply.IsVerb(word) }

// overlap counts the question's words that a text takes up, and the words that it adds.
func (q *query) overlap(text string) (shared, other int) {
	seen := english.Set{}
	for _, t := range tokenize(renamed(q.lexicon, text)) {
		word := english.Singular(t.word)
		switch {
		case q.adds(t) && reply.Compares(q.text, []string{t.word}) == 0:
			other++
		case !t.isMark() && !idle(t.word) && !seen[word]:
			seen[word] = true
			shared++
		}
	}
	return shared, other
}
