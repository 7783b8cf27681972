package reply

import (
	"slices"
	"strings"
)

// signWord keeps the sign of a number in mid-sentence, where Normalize would drop it.
const signWord = "minus"

// mention finds the only option that a reply speaks of without denying it.
func (o *options) mention(text string, clauses []clause) reading {
	if r := o.polar(text); r.rule != "" {
		return r
	}
	longestFirst := make([]int, len(o.texts))
	for i := range longestFirst {
		longestFirst[i] = i
	}
	normal := o.normalized()
	slices.SortStableFunc(longestFirst, func(a, b int) int { return len(normal[b]) - len(normal[a]) })

	found := nothing
	for _, c := range clauses {
		if c.supposed {
			continue
		}
		named, others := o.namedIn(text, c, longestFirst)
		if abstains(others) || hedges.within(others) {
			return reading{-1, ruleAbstained}
		}
		if denies(others) {
			continue
		}
		for _, i := range named {
			if found.rule != "" && found.index != i {
				return reading{-1, ruleAmbiguous}
			}
			found = reading{i, ruleMention}
		}
	}
	return found
}

// polar reads the reply as yes or no, where the options are those two or true and false.
func (o *options) polar(text string) reading {
	normal := o.normalized()
	if len(normal) != 2 || polarity(normal[0]) == "" || polarity(normal[1]) == "" {
		return nothing
	}
	answer, rule := YesNo(text)
	if answer == "" && rule == ruleUnparsed {
		return nothing
	}
	return reading{only(normal, func(t string) bool { return polarity(t) == answer }).index, rule}
}

// namedIn returns the options that a clause names, by a marked letter or by text, and its other
// words. An option inside a longer one does not count.
func (o *options) namedIn(text string, c clause, longestFirst []int) (named []int, others []string) {
	var words []string
	for n, w := range c.words {
		end := c.ends[n]
		if len(w) == 1 && 'a' <= w[0] && int(w[0]-'a') < len(o.texts) {
			capital := text[end-1] < 'a'
			marked := strings.HasPrefix(text[end:], ")") || strings.HasPrefix(text[end:], "**")
			if marked || capital && (phrases{"option", "choice", "letter"}).ends(c.words[:n]) {
				named = append(named, int(w[0]-'a'))
			}
		}
		if before := text[:max(0, end-len(w))]; isDigits(w[:1]) && (before == "-" || strings.HasSuffix(before, " -")) {
			w = signWord + w
		}
		// "The one on the left" counts nothing.
		if w != "one" || !(phrases{"the", "this", "that", "which", "only", "right", "correct"}).ends(c.words[:n]) {
			words = append(words, w)
		}
	}
	rest := " " + Normalize(strings.Join(words, " ")) + " "
	normal := o.normalized()
	for _, i := range longestFirst {
		name := strings.Replace(normal[i], "-", signWord, 1)
		vague := name == "" || len(name) == 1 && name[0] > '9' || slices.Contains(negators, name)
		if vague || !strings.Contains(rest, " "+name+" ") {
			continue
		}
		for j := range normal {
			if normal[j] == normal[i] {
				named = append(named, j)
			}
		}
		rest = replaceWords(rest, name, "_")
	}
	return named, strings.Fields(rest)
}
