package reply

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ruleNumber reads a reply, or its one telling sentence, that holds a single number.
const ruleNumber = "number"

// approximators say that a number is an estimate, which is no hedge.
var approximators = phrases{"about", "approximately", "approx", "around", "roughly", "nearly", "almost", "exactly", "only", "just"}

// An estimate is what one sentence gives as the number. Its rule, if any, says why it gives none.
type estimate struct {
	Sentence
	value    float64
	rule     string
	bare     bool // the sentence is the number and little else
	measured bool // it names a unit of the kind that was asked for
	overlap  int  // how many of the question's words it has
}

// Number returns the number that a reply concludes with, in digits, and the rule that found it. Unit is one of
// [Units], or else the question may name one; a reply in another unit of length or area is converted to it.
// A range, a bound, a hedge or rival numbers give no answer.
func Number(question, text, unit string) (answer, rule string) {
	if v, ok := inDigits(text); ok && figureWord.FindString(text) == text {
		return formatNumber(v), ruleNumber
	}
	return numberIn(question, text, unitAsked(unit, question))
}

func numberIn(question, text string, asked unit) (answer, rule string) {
	// A slash may be that of a fraction, which estimateIn tells from a hedge.
	if !strings.Contains(text, "/") && Rivalled(text, Amounts(text), func(Term) bool { return true }) {
		return "", ruleAmbiguous
	}
	about := content(strings.Fields(Normalize(question)))
	sentences := Sentences(withLeadingNumberApart(text))
	var found []estimate
	for i, s := range sentences {
		e, ok := estimateIn(s, asked, about)
		switch {
		case !ok:
		case s.Wavers() && len(found) > 0:
			found[len(found)-1].rule = ruleAmbiguous
		case !s.Idle || i == 0 && (e.bare || !strings.HasSuffix(s.Point, "?")):
			e.bare = e.bare && (i == 0 || i == len(sentences)-1)
			found = append(found, e)
		}
	}
	if len(found) == 0 {
		return withoutNumber(question, text, sentences, asked)
	}
	e, rule := conclude(found, sentences)
	if e.rule != "" {
		return "", e.rule
	}
	return formatNumber(e.value), rule
}

var leadingNumber = regexp.MustCompile(`^\s*(\d+)\.[ \t]+`)

// withLeadingNumberApart keeps the "3." that opens a reply from being taken for the number of a step.
func withLeadingNumberApart(text string) string {
	if m := leadingNumber.FindStringSubmatch(text); m != nil && (m[1] != "1" || !strings.Contains(text, "\n2.")) {
		return m[1] + "\n" + text[len(m[0]):]
	}
	return text
}

// formatNumber rounds away what a conversion adds in the last bits.
func formatNumber(v float64) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', 11, 64), 64)
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// conclude picks the sentence that answers.
func conclude(found []estimate, sentences []Sentence) (estimate, string) {
	first, last := found[0], found[len(found)-1]
	marked := first
	for _, e := range found {
		if e.Mark >= min(marked.Mark, Corrected) {
			marked = e
		}
	}
	switch {
	case marked.Mark >= Corrected:
		return marked, marked.Mark.Rule()
	case len(sentences) == 1:
		return first, ruleNumber
	case first.bare && first.Text == sentences[0].Text:
		if len(found) > 1 && found[1].bare && found[1].value != first.value {
			return estimate{rule: ruleAmbiguous}, ""
		}
		return first, ruleLeading
	case Unfinished(sentences) && !last.bare:
		return estimate{rule: ruleTruncated}, ""
	case last.bare:
		return last, ruleClosing
	case marked.Mark == Concluded && (marked.measured || !last.measured):
		return marked, ruleConcluded
	}
	return mostTelling(found, Stepwise(sentences))
}

// mostTelling picks among unmarked sentences the one in the right kind of unit that best restates the question.
// Of equals, reasoning in steps ends with its answer, and other replies that disagree with themselves have none.
func mostTelling(found []estimate, stepwise bool) (estimate, string) {
	if slices.ContainsFunc(found, func(e estimate) bool { return e.measured }) {
		found = slices.DeleteFunc(found, func(e estimate) bool { return !e.measured })
	}
	best, rivalled, differ := found[0], false, false
	for _, e := range found[1:] {
		other := e.value != best.value || e.rule != best.rule
		if differ = differ || other; e.overlap > best.overlap || stepwise && e.overlap == best.overlap {
			best, rivalled = e, false
		} else if e.overlap == best.overlap && other {
			rivalled = true
		}
	}
	switch {
	case rivalled:
		return estimate{rule: ruleAmbiguous}, ""
	case differ:
		return best, ruleRestated
	}
	return best, ruleNumber
}

// estimateIn reads one sentence. It reports false where that has no number of the kind that was asked for.
func estimateIn(s Sentence, asked unit, about []string) (estimate, bool) {
	words := figureWords(s.Point)
	if sum := lastIndex(words, "="); sum >= 0 && len(quantities(words[sum+1:])) > 0 {
		words, s.Mark = words[sum+1:], max(s.Mark, Concluded)
	}
	all := fitting(quantities(words), asked)
	if len(all) == 0 {
		return estimate{}, false
	}
	q := all[0]
	e := estimate{Sentence: s, value: q.in(asked), measured: q.unit.power > 0}
	e.bare = !slices.ContainsFunc(words[:q.start], func(w string) bool { return !slices.Contains(approximators, w) }) && len(words)-all[len(all)-1].end <= 1 && !s.Listed
	for _, word := range strings.Fields(Normalize(s.Text)) {
		if slices.Contains(about, word) || slices.Contains(about, strings.TrimSuffix(word, "s")) {
			e.overlap++
		}
	}
	if len(all) > 1 && !itemizes(words, all) && slices.ContainsFunc(all, func(o quantity) bool { return formatNumber(o.in(asked)) != formatNumber(e.value) }) ||
		q.loose || Hedges(s.Point) {
		e.rule = ruleAmbiguous
	} else if !slices.ContainsFunc(splitClauses(s.Point), func(c clause) bool { return !abstains(c.words) }) {
		e.rule = ruleAbstained // "I cannot tell if it is 2 m"
	}
	return e, true
}

// itemizes reports whether the first quantity is a total and the others its details: "3 chairs: two here and one there".
func itemizes(words []string, all []quantity) bool {
	between := words[all[0].end:max(all[0].end, all[1].start)]
	parts := 0.0
	for _, q := range all[1:] {
		parts += q.value
	}
	return len(all) > 2 && parts == all[0].value && !all[1].loose && len(between) > 1 ||
		(phrases{":", "including", "with", "because", "since", "based on", "assuming", "given"}).within(between)
}

// fitting keeps the quantities that could be the answer: outside brackets, and in the asked unit or its kind, where any is.
func fitting(all []quantity, asked unit) []quantity {
	if asked.power > 0 {
		all = slices.DeleteFunc(all, func(q quantity) bool { return q.unit.power > 0 && q.unit.power != asked.power })
	}
	for _, prefer := range []func(quantity) bool{
		func(q quantity) bool { return q.unit.power == asked.power },
		func(q quantity) bool {
			return !q.aside || q.loose || q.unit == asked && asked.power > 0 && all[0].unit != asked
		},
	} {
		if slices.ContainsFunc(all, prefer) {
			all = slices.DeleteFunc(slices.Clone(all), func(q quantity) bool { return !prefer(q) })
		}
	}
	if len(all) == 2 && all[1].aside && all[1].unit == asked && all[0].unit != asked && !all[0].loose {
		return all[1:] // the reply's own conversion
	}
	return all
}

// in converts a quantity. A bare number is taken to be in the unit that was asked for.
func (q quantity) in(asked unit) float64 {
	if q.unit.power == 0 || asked.power == 0 || q.unit == asked {
		return q.value
	}
	return q.value * q.unit.metres / asked.metres
}

// withoutNumber reads "There are none" as a count of 0, and says of other replies why they have no answer.
func withoutNumber(question, text string, sentences []Sentence, asked unit) (answer, rule string) {
	if Declines(question, text) {
		return "", ruleAbstained
	}
	if len(sentences) > 0 && asked.power == 0 && !Hedges(sentences[0].Text) {
		words := figureWords(sentences[0].Point)
		if slices.Contains(words, "none") || (phrases{"are no", "is no", "see no", "has no", "t any", "not any", "see any"}).within(words) {
			return "0", ruleNegation
		}
	}
	return "", ruleUnparsed
}

func lastIndex(words []string, word string) int {
	for i, w := range slices.Backward(words) {
		if w == word {
			return i
		}
	}
	return -1
}
