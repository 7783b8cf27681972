package meaning

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
)

var (
	asides     = regexp.MustCompile(`(?i)\s*\([^)]*\)|,? (because|since|given that|as it|as there) .*|^(because|since|although|while|based on|looking at|compared (to|with)|unlike|from|(out )?of|between [^,]* and|according to|after|if|given) [^,]*,|^(rationale|explanation|reasoning|reason)\**:+`)
	denials    = regexp.MustCompile(`(?i)(, | and |^| but )not [^,]*?(, |$| but )|\b(is|are)(n['’]t| not) [^,]*?(,| but)|,? (rather than|instead of) .*`)
	ranges     = regexp.MustCompile(`\d\s?[-–/]\s?\d`)
	countMarks = strings.NewReplacer("one by one", "", "the one", "it", "The one", "it", ": ", " pause ", ", ", " pause ", "—", " pause ", "a single", "1", "a pair", "2")
	contrasts  = strings.NewReplacer(" but ", ";", ", while ", ";", ", whereas ", ";", ", not ", ";not ", ", and ", ";")
	indexes    = english.NewSet("frame image view step picture photo id the this that which each other another no")
	alternates = english.NewSet("and or plus maybe another more pause")
	softeners  = english.NewSet("probably likely most clearly definitely about approximately ,")
	joiners    = english.NewSet("and or , / of")
	spatials   = english.NewSet("on in at by to near next beside under above below behind between against inside beneath underneath over across along opposite close")
)

// valueIn returns the part of one sentence that answers the question.
func (q *query) valueIn(text string) finding {
	if text = strings.ReplaceAll(text, "*", ""); strings.ContainsAny(text, "(,:") || hasAny(text, " because ", " since ", " given ", " as ") {
		text = asides.ReplaceAllString(text, "")
	}
	text = strings.TrimSpace(text)
	if q.kind == mannerKind {
		return finding{answer: text}
	}
	if q.sides != nil {
		return q.direction(text)
	}
	if q.kind == eitherKind {
		return q.alternative(text)
	}
	if !IsSentence(text) && q.kind == openKind || q.kind == placeKind && !IsSentence(text) {
		return listed(trimLead(withoutDenials(text, " ")))
	}
	if q.kind == numberKind {
		return q.number(text)
	}
	return q.newPart(withoutDenials(text, " is "))
}

// withoutDenials replaces the parts of a sentence that say what the answer is not.
func withoutDenials(text, with string) string {
	if !hasAny(text, "not ", "n't ", "n’t ", "rather", "instead") {
		return text
	}
	return denials.ReplaceAllString(text, with)
}

// trimLead drops the words that only soften a bare answer.
func trimLead(text string) string {
	for _, t := range tokenize(text) {
		if !softeners[t.word] {
			return strings.TrimSpace(text[t.start:])
		}
	}
	return ""
}

// listed takes a phrase for the answer, unless it offers several.
func listed(phrase string) finding {
	if slices.ContainsFunc(tokenize(phrase), func(t token) bool { return t.word == "or" }) {
		return finding{rule: reply.Ambiguous}
	}
	return finding{answer: phrase}
}

// number reads a count or a measure: the result of a sum, a total, or the one number that comes before any breakdown.
func (q *query) number(text string) finding {
	if i := strings.LastIndexAny(text, "=≈"); i >= 0 {
		text = text[i:]
	} else if i := strings.LastIndex(text, "total of "); i >= 0 {
		text = text[i:]
	}
	text = withoutDenials(text, " is ")
	if ranges.MatchString(text) {
		return finding{rule: reply.Ambiguous}
	}
	var values, counted []string // all numbers, and those before the noun that is asked about
	negated, asked := false, strings.Fields(reply.Normalize(q.text))
	// Normalize drops articles and marks, so those that matter here become words.
	words := strings.Fields(reply.Normalize(countMarks.Replace(text)))
	for i, w := range words {
		negated = negated || reply.Negates(w)
		if w == "pause" && len(values) == 1 && i+2 < len(words) && words[i+1] != "or" && words[i+1] != "and" && !isNumber(words[i-1]) {
			break // "There are 3 chairs: two at the desk and one by the bed"
		}
		if w = strings.TrimRight(w, "cm"); !isNumber(w) || i > 0 && indexes[words[i-1]] {
			continue
		}
		if i > 0 && reply.Negates(words[i-1]) && words[i-1] != "no" {
			negated = false // "It is not 2" gives neither 2 nor 0
			continue
		}
		if at := slices.Index(asked, w); at >= 0 && at+1 < len(asked) && i+1 < len(words) && asked[at+1] == words[i+1] {
			continue // "at 3 o'clock", as in the question
		}
		values = append(values, w)
		if i+1 < len(words) && slices.Index(asked, words[i+1]) == slices.Index(asked, "many")+1 {
			counted = append(counted, w)
		}
	}
	shared, _ := q.overlap(text)
	switch values = slices.Compact(values); {
	case len(values) > 1 && len(counted) == 1 && counted[0] == values[0] && !slices.ContainsFunc(words, func(w string) bool { return alternates[w] }):
		return finding{answer: counted[0]} // "4 chairs around 2 tables"
	case len(values) > 1:
		return finding{rule: reply.Ambiguous}
	case len(values) == 1:
		return finding{answer: values[0]}
	case negated && (shared > 0 || slices.Contains(words, "none") || slices.Contains(words, "any")) && q.given["many"]:
		return finding{answer: "0"}
	}
	return finding{}
}

func isNumber(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err == nil && word[len(word)-1] <= '9'
}

// indexApart finds a name among spaced words, but not as part of the other name: "shower door" names no "door".
func indexApart(said, name, other string) int {
	if name = " " + name + " "; len(other)+2 > len(name) && strings.Contains(" "+other+" ", name) {
		said = strings.ReplaceAll(said, other, strings.Repeat("_", len(other)))
	}
	return strings.Index(said, name)
}

// alternative reads which of the question's two things a sentence chooses. "The bed is farther" chooses the other as nearer.
func (q *query) alternative(text string) finding {
	compared := slices.ContainsFunc(english.Words(q.text), reply.IsComparative)
	chosen := -1
	for part := range strings.SplitSeq(contrasts.Replace(text), ";") {
		main, rival, _ := strings.Cut(part, " than ")
		if m := q.lexicon.Find(rival); len(m) > 0 && !q.given[english.Singular(m[0].Class[strings.LastIndexByte(m[0].Class, ' ')+1:])] {
			continue // it compares with a third thing
		}
		said := " " + canonical(q.lexicon, main) + " "
		words := strings.Fields(said)
		a, b := indexApart(said, q.eitherNames[0], q.eitherNames[1]), indexApart(said, q.eitherNames[1], q.eitherNames[0])
		way := reply.Compares(q.text, words)
		_, other := q.overlap(main)
		switch {
		case a < 0 && b < 0, slices.ContainsFunc(words, reply.Negates), compared && way == 0 && IsSentence(main) && other > 0:
			continue
		case a >= 0 && b >= 0 && (way == 0 || slices.Contains(words, "or") || slices.Contains(words, "and") || slices.Contains(words, "both")):
			return finding{rule: reply.Ambiguous}
		}
		side := 0
		if (a < 0 || b >= 0 && b < a) != (way < 0) {
			side = 1
		}
		if chosen >= 0 && chosen != side {
			return finding{rule: reply.Ambiguous}
		}
		chosen = side
	}
	if chosen < 0 {
		return finding{}
	}
	return finding{answer: q.either[chosen]}
}
