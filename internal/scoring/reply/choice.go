package reply

import (
	"cmp"
	"slices"
	"strings"
)

var (
	// inferences lead to a verdict less plainly than cues do.
	inferences = phrases{"so", "therefore", "thus", "hence", "its", "it is", "must be", "should be", "leaves", "actually", "mean", "meant", "correction"}
	// endorsements follow the option that they choose.
	endorsements = phrases{"is correct", "is the correct", "is right", "is the right answer", "is the answer", "is the best answer", "is the best choice", "is the best option", "is best", "is my answer",
		"seems right", "seems correct", "looks right", "looks correct"}
)

// Choice is [ChoiceTo] for a question that is not known.
func Choice(text string, choices []string) (index int, rule string) {
	return ChoiceTo("", text, choices)
}

// ChoiceTo returns the position of the chosen option among choices, which were shown lettered from A,
// and the rule that decided. The position is -1 if the reply does not settle on one of them.
func ChoiceTo(question, text string, choices []string) (index int, rule string) {
	o := &options{question: question, texts: choices}
	r := nothing
	if own, why := ownWords(text); why != "" {
		r.rule = why
	} else {
		if r = o.unless(o.read(own), own); r.rule == "" {
			r = o.measured(own)
		}
	}
	if r.index < 0 && !bareLetter(text) { // an option may look like markup
		if same := only(choices, func(t string) bool { return t != "" && t == text }); same.index >= 0 {
			r = same
		}
	}
	return r.index, cmp.Or(r.rule, ruleUnparsed)
}

// measured reads a reply as a length or an area, where all options are such: "about 50 cm" chooses "0.5 m".
// The number must be near one option only.
func (o *options) measured(text string) reading {
	var amounts []quantity
	for _, option := range o.texts {
		words := figureWords(option)
		all := quantities(words)
		if len(all) != 1 || all[0].end-all[0].start != len(words) || all[0].unit.power == 0 || len(amounts) > 0 && all[0].unit != amounts[0].unit {
			return nothing
		}
		amounts = append(amounts, all[0])
	}
	if len(amounts) == 0 {
		return nothing
	}
	answer, rule := numberIn(o.question, text, amounts[0].unit)
	value, ok := inDigits(answer)
	r := nothing
	for i, q := range amounts {
		switch {
		case ok && q.value == value:
			return reading{i, rule}
		case !ok || !near(q.value, value):
		case r.rule == "":
			r = reading{i, rule}
		default:
			r = reading{-1, ruleAmbiguous}
		}
	}
	return r
}

// as records the rule that found an option, and keeps the reason where there is none.
func (r reading) as(rule string) reading {
	if r.index >= 0 {
		r.rule = rule
	}
	return r
}

func (o *options) read(text string) reading {
	if bareLetter(text) {
		return o.line(text)
	}
	if r := o.equal(text); r.rule != "" {
		return r
	}
	if inner, ok := boxed(text); ok {
		if r := o.start(inner); r.rule != "" {
			return r.as(ruleStated)
		}
	}
	clauses := splitClauses(text)
	leading := o.start(text).as(ruleLeading)
	if r := o.conclude(text, clauses, leading); r.rule != "" && (r.index >= 0 || r != leading) {
		return r
	}
	if r := o.closing(text); r.rule != "" {
		return r.as(ruleClosing)
	}
	if leading.rule != "" {
		return leading
	}
	return o.describe(text)
}

// conclude follows the reply's verdicts in order, from the one it opens with, and returns the last.
func (o *options) conclude(text string, clauses []clause, last reading) reading {
	correcting := false
	for _, c := range clauses {
		correcting = correcting || corrections.within(c.words)
		if c.supposed {
			continue
		}
		if last.index >= 0 && retracts(text, c, last.index) {
			last = reading{-1, ruleAmbiguous}
		}
		for n := 1; n <= len(c.words); n++ {
			if r := o.statement(text, c, n); r.rule != "" {
				last, correcting = r.as(ruleStated), false
				continue
			}
			open := last.index < 0 || last.rule == ruleClosing
			if !inferences.ends(c.words[:n]) || !open && !correcting || negators.within(c.words[max(0, n-4):n]) {
				continue
			}
			switch r := o.start(following(text, c.ends[n-1])); {
			case r.index < 0:
			case !open && r.index != last.index:
				last = r.as(ruleCorrected)
			case open && r.rule == ruleLetter:
				last = r.as(ruleClosing)
			}
		}
	}
	return last
}

// retracts reports whether c takes back the choice of an option: "it is not A", "but that is wrong".
func retracts(text string, c clause, index int) bool {
	n := len(c.words)
	if c.words[0] == "but" && (phrases{"that is wrong", "thats wrong"}).ends(c.words) {
		return true
	}
	return int(text[c.ends[n-1]-1]) == 'A'+index && len(c.words[n-1]) == 1 &&
		(phrases{"it is not", "its not", "it isnt", "answer is not"}).ends(c.words[:n-1])
}

// following returns the text after a cue, from its first word of substance.
func following(text string, offset int) string {
	s := strings.TrimLeft(text[offset:], " \t\r\n*\":：,")
	for _, word := range [...]string{"- ", "— ", "I think ", "is ", "therefore", "actually ", "clearly ", "definitely ", "most ", "likely ", "probably "} {
		if rest, ok := strings.CutPrefix(s, word); ok {
			s = strings.TrimLeft(rest, " ,:")
		}
	}
	return s
}

// statement reads the verdict that the first n words of c announce or endorse.
func (o *options) statement(text string, c clause, n int) reading {
	if c.labelled(n) && !denies(c.words[max(0, n-5):n]) {
		return o.start(following(text, c.ends[n-1]))
	}
	if n <= 8 && endorsements.ends(c.words[:n]) && !denies(c.words[:n]) {
		is := slices.IndexFunc(c.words, func(w string) bool { return w == "is" || w == "seems" || w == "looks" })
		if is == 0 {
			return nothing
		}
		subject := text[c.start:c.ends[is-1]]
		if is > 1 && (inferences.ends(c.words[:1]) || c.words[0] == "but") {
			subject = text[c.ends[0]:c.ends[is-1]]
		}
		if r := o.line(subject); r.index >= 0 {
			return r
		}
	}
	return nothing
}

// closing reads a last line or sentence that is an answer by itself, and not the end of a list.
func (o *options) closing(text string) reading {
	cut := strings.LastIndexByte(text, '\n')
	if i := strings.LastIndex(text, ". "); i > cut+3 && bareLetter(text[i+1:]) {
		cut = i + 1
	}
	if cut < 0 {
		return nothing
	}
	line, before := text[cut+1:], strings.TrimSpace(text[:cut])
	before = before[strings.LastIndexByte(before, '\n')+1:]
	r := o.line(o.window(line))
	if r.index < 0 {
		return nothing
	}
	if bareLetter(line) && !bareLetter(before) {
		return r
	}
	if previous := o.line(o.window(before)); !o.alone(line, r.index) || previous.rule != "" && previous.index == r.index-1 {
		return nothing
	}
	return r
}
