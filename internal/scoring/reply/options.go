package reply

import (
	"slices"
	"strings"
)

// markup is what may surround a letter or an option without being part of it.
const markup = " \t\r\n*_`$\"'“”‘’#>"

var (
	// connectives may follow a letter, and show that "A" is no article and "B" no part of "B cells".
	connectives = phrases{"because", "since", "as", "given", "based", "which", "due", "but", "here", "for", "not", "in", "according"}
	rejections  = phrases{"wrong", "incorrect", "false", "out", "eliminate", "eliminated", "unlike", "than", "instead of", "except", "tempting"}
)

// A reading is what a piece of text says about the options. Its rule is empty if it says nothing,
// and its index is -1 if it names no single option.
type reading struct {
	index int
	rule  string
}

var nothing = reading{index: -1}

// options are the choices of one question.
type options struct {
	question string
	texts    []string
	normal   []string // filled on first use
}

func (o *options) normalized() []string {
	if o.normal == nil {
		for _, text := range o.texts {
			o.normal = append(o.normal, Normalize(text))
		}
	}
	return o.normal
}

// window cuts s to the length that one answer can fill, which keeps the work linear in the reply.
func (o *options) window(s string) string {
	n := 200
	for _, text := range o.texts {
		n += len(text)
	}
	return s[:min(n, len(s))]
}

// only returns the one entry of list that passes the test.
func only(list []string, test func(string) bool) reading {
	i := slices.IndexFunc(list, test)
	switch {
	case i < 0:
		return nothing
	case slices.ContainsFunc(list[i+1:], test):
		return reading{-1, ruleAmbiguous}
	}
	return reading{i, ruleOption}
}

// equal finds the option that s spells out, by the strictest comparison that finds any.
func (o *options) equal(s string) reading {
	s = strings.TrimSpace(s)
	if s == "" {
		return nothing
	}
	bare := func(s string) string { return strings.TrimRight(strings.TrimLeft(s, markup), markup+".") }
	inner, core := strings.Trim(s, markup), bare(s)
	for _, test := range [...]func(string) bool{
		func(t string) bool { return strings.TrimSpace(t) == s },
		func(t string) bool { return t == inner },
		func(t string) bool { return core != "" && bare(t) == core },
		func(t string) bool { return core != "" && strings.EqualFold(bare(t), core) },
	} {
		if r := only(o.texts, test); r.rule != "" {
			return r
		}
	}
	if _, rest, ok := cutLetter(s); ok && !strings.HasPrefix(rest, " ") || strings.HasSuffix(s, "?") {
		return nothing // in "A. lamp" the letter is no article
	}
	normal := Normalize(s)
	return only(o.normalized(), func(t string) bool { return t != "" && t == normal })
}

// prefix finds the longest option that fills line up to a pause, and returns what follows it.
func (o *options) prefix(line string) (reading, string) {
	for end := len(line); end > 0; end-- {
		if end == len(line) || pausesAt(line, end) {
			if r := o.equal(line[:end]); r.rule != "" {
				return r, line[end:]
			}
		}
	}
	return nothing, line
}

func pausesAt(s string, i int) bool {
	if s[i] != ' ' {
		return (s[i] == ',' || s[i] == ';') && strings.HasPrefix(s[i+1:], " ") || strings.HasPrefix(s[i:], "—")
	}
	last := strings.TrimRight(s[max(0, i-4):i], `*"`)
	return strings.HasSuffix(last, ".") || strings.HasSuffix(last, "!") ||
		slices.ContainsFunc([]string{" because", " since ", " (", " - ", " or "}, func(p string) bool { return strings.HasPrefix(s[i:], p) })
}

// cutLetter reads a lone letter at the start of s, as in "**B**", "(b)" and "Option B".
func cutLetter(s string) (letter byte, rest string, ok bool) {
	s = strings.TrimLeft(s, markup+"([{（\\")
	for _, name := range [...]string{"option ", "choice ", "letter "} {
		if after, found := cutFold(s, name); found {
			s = strings.TrimLeft(after, markup+"([")
		}
	}
	if s == "" {
		return 0, "", false
	}
	word, _, size := nextWord(s, 0)
	if size != 1 || word == "" || word[0] < 'a' {
		return 0, "", false
	}
	if len(s) > 2 && s[1] == '.' && isWordRune(rune(s[2])) && (len(s) == 3 || s[3] == '.') {
		return 0, "", false // "e.g.", "D.C."
	}
	return s[0], s[1:], true
}

// letter reads a line that starts with an option's letter, and checks the text after it.
func (o *options) letter(line string) reading {
	letter, rest, ok := cutLetter(line)
	if !ok {
		return nothing
	}
	index := int(letter|0x20) - 'a'
	tail := strings.TrimLeft(rest, markup+".,:;)]}）\\-–—(/&!")
	named, _ := o.prefix(tail)
	var words []string
	if clauses := splitClauses(tail); len(clauses) > 0 {
		words = clauses[0].words
	}
	joined := len(words) > 0 && strings.TrimLeft(rest, " ") == tail
	switch {
	case strings.HasPrefix(strings.TrimLeft(rest, markup+")"), "?"):
		return nothing
	case o.secondLetter(rest, index):
		return reading{-1, ruleAmbiguous}
	case joined && letter >= 'a', len(words) > 0 && dismisses(words):
		return nothing
	case joined && !slices.Contains(connectives, words[0]) && (named.rule == "" || letter == 'A' || letter == 'I'):
		return nothing
	case index >= len(o.texts):
		return reading{-1, ruleOutOfRange}
	case named.index >= 0 && named.index != index && !o.quotes(rest, index, named.index):
		return reading{-1, ruleConflict}
	}
	return reading{index, ruleLetter}
}

// quotes reports whether text holds an option as written, where another differs from it only in such marks as quotes.
func (o *options) quotes(text string, index, other int) bool {
	return o.normalized()[index] == o.normalized()[other] && strings.Contains(text, o.texts[index])
}

// dismisses reports whether the words after a letter reject it: "is wrong", "Incorrect".
func dismisses(words []string) bool {
	return words[0] == "incorrect" || words[0] == "wrong" || words[0] == "is" && denies(words[:min(3, len(words))])
}

func denies(words []string) bool { return negators.within(words) || rejections.within(words) }

// secondLetter reports whether rest goes on to another letter: "or B", ", B, C".
func (o *options) secondLetter(rest string, first int) bool {
	rest = strings.TrimLeft(rest, markup+")],/&")
	for _, word := range [...]string{"or ", "and ", "maybe ", "possibly "} {
		rest = strings.TrimPrefix(rest, word)
	}
	letter, after, ok := cutLetter(rest)
	index := int(letter) - 'A'
	if !ok || index < 0 || index >= len(o.texts) || index == first {
		return false
	}
	if r, _ := o.prefix(rest); r.index == first {
		return false
	}
	return !strings.HasPrefix(after, " ") || strings.HasPrefix(after, " or ") || strings.HasPrefix(after, " and ") ||
		strings.HasPrefix(after, " are ") || len(after) > 1 && after[1] == byte('A'+index+1)
}

// bareLetter reports whether line holds a letter and nothing else.
func bareLetter(line string) bool {
	_, rest, ok := cutLetter(line)
	return ok && strings.Trim(rest, markup+".)]}）\\!。") == ""
}

// line reads the option that a line starts with. A capital within range is a label, even where
// the options are letters themselves.
func (o *options) line(line string) reading {
	byLetter := o.letter(line)
	if byLetter.index >= 0 && bareLetter(line) && line != strings.ToLower(line) {
		return byLetter
	}
	byText, rest := o.prefix(line)
	if byText.rule == "" || byLetter.rule != "" && byLetter.rule != ruleOutOfRange && len(line)-len(rest) <= 4 && rest != "" {
		return byLetter
	}
	if byText.index < 0 && byLetter.index >= 0 {
		return byLetter
	}
	if strings.HasPrefix(rest, ",") || strings.HasPrefix(rest, ";") || strings.HasPrefix(rest, " or ") {
		other, _ := o.prefix(strings.TrimPrefix(strings.TrimLeft(rest, ",; "), "or "))
		if other.rule != "" && other != byText {
			return reading{-1, ruleAmbiguous}
		}
	}
	return byText
}

// alone reports whether line holds the option's text, with or without its letter, and no more.
func (o *options) alone(line string, index int) bool {
	_, rest, _ := cutLetter(line)
	return o.equal(line).index == index || o.equal(strings.TrimLeft(rest, markup+".):")).index == index
}

// start reads the option that s starts with, unless it is only the head of a list of options.
func (o *options) start(s string) reading {
	s = o.window(s)
	line, rest, _ := strings.Cut(strings.TrimSpace(s), "\n")
	r := o.line(line)
	if r.index != 0 || len(o.texts) < 2 {
		return r
	}
	listed := false
	for next := range strings.SplitSeq(rest, "\n") {
		listed = listed || o.line(next).index == 1 && bareLetter(line) == bareLetter(next) && o.alone(line, 0) == o.alone(next, 1)
	}
	for _, label := range [...]string{" B. ", " B) ", " (B) ", " B: "} {
		if _, after, found := strings.Cut(line, label); found {
			listed = listed || strings.HasPrefix(Normalize(after), o.normalized()[1])
		}
	}
	if listed {
		return reading{-1, ruleAmbiguous}
	}
	return r
}
