package reply

import (
	"slices"
	"strings"
)

var (
	// fillers may stand beside a verdict without changing it.
	fillers = phrases{
		"so", "therefore", "thus", "hence", "then", "well", "oh", "but", "actually", "wait", "definitely", "certainly", "clearly",
		"absolutely", "probably", "likely", "most", "i", "think", "believe", "mean", "that", "thats", "this", "the", "statement",
		"it", "its", "is", "a", "clear", "simply", "text", "textbf",
	}
	// subjects start a new clause after a "no" that lacks its comma.
	subjects = phrases{"there", "theres", "it", "its", "i", "the", "they", "this", "that", "not", "because"}
	presence = phrases{
		"there is", "there are", "theres", "there appears", "there seems", "i see", "can see", "i do see", "contains", "includes",
		"room has", "scene has", "room does have", "is present", "are present", "is visible", "are visible", "can be seen", "exists",
	}
	absence = phrases{"no", "none", "any", "isnt one", "not one", "not see", "dont see", "not present", "not visible", "absent"}
	idioms  = [...][2]string{
		{"yes or no", " "}, {"yes/no", " "}, {"true or false", " "}, {"true/false", " "}, {`"yes" or "no"`, " "}, {"'yes' or 'no'", " "},
		{"there is no doubt", " "}, {"no doubt", " "}, {"no problem", " "}, {"not only", " "}, {"not true", "false"},
	}
)

// YesNo returns "yes", "no" or "" for no answer, and the rule that decided. It reads whole words,
// prefers a verdict to a description, and gives no answer where the reply supports both.
func YesNo(text string) (answer, rule string) {
	if answer = polarity(strings.ToLower(strings.Trim(text, " .!\r\n"))); answer != "" {
		return answer, ruleVerdict
	}
	if text, rule = ownWords(text); rule != "" {
		return "", rule
	}
	if inner, ok := boxed(text); ok {
		text = "answer: " + inner
	}
	text = strings.ToLower(text)
	for _, idiom := range idioms {
		text = replaceWords(text, idiom[0], idiom[1])
	}
	clauses := splitClauses(text)
	if answer, rule = findVerdict(clauses); rule != "" {
		return answer, rule
	}
	return describe(clauses)
}

// Label returns "yes" or "no" where all of a question's references say so, and otherwise "".
func Label(references []string) string {
	label := ""
	for _, reference := range references {
		word := Normalize(reference)
		if word != "yes" && word != "no" || label != "" && word != label {
			return ""
		}
		label = word
	}
	return label
}

// replaceWords replaces a phrase wherever it is not part of a longer word.
func replaceWords(s, phrase, with string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(s, phrase)
		if !found {
			return b.String() + s
		}
		b.WriteString(before)
		if before != "" && isWordRune(rune(before[len(before)-1])) || after != "" && isWordRune(rune(after[0])) {
			b.WriteString(phrase)
		} else {
			b.WriteString(with)
		}
		s = after
	}
}

func polarity(word string) string {
	switch word {
	case "yes", "yeah", "yep", "yup", "true":
		return "yes"
	case "no", "nope", "nah", "false":
		return "no"
	}
	return ""
}

// verdictOf returns the answer that words give outright: "so yes", "no there isnt".
func verdictOf(words []string) string {
	i := 0
	for i < len(words) && slices.Contains(fillers, words[i]) {
		i++
	}
	if i == len(words) {
		return ""
	}
	answer, rest := polarity(words[i]), words[i+1:]
	if len(rest) == 0 || slices.Contains(subjects, rest[0]) || words[i] == "yes" && i == 0 && polarity(rest[0]) != "no" {
		return answer
	}
	if !slices.ContainsFunc(rest, func(w string) bool { return w != words[i] }) {
		return answer
	}
	return ""
}

// statedIn returns the verdict that clause i announces, in itself or in the next clause.
func statedIn(clauses []clause, i int) string {
	c := clauses[i]
	if n := cues.after(c.words); n >= 0 && n < len(c.words) {
		if m := slices.Index(c.words[n:], "is"); c.words[n-1] == "to" && m >= 0 {
			n += m + 1
		}
		return verdictOf(c.words[n:])
	}
	if c.labelled(len(c.words)) && i+1 < len(clauses) && !clauses[i+1].supposed {
		return verdictOf(clauses[i+1].words)
	}
	return ""
}

// findVerdict weighs the outright verdicts of a reply. The rule is empty if there are none.
func findVerdict(clauses []clause) (answer, rule string) {
	correcting := false
	for i, c := range clauses {
		correcting = correcting || corrections.within(c.words)
		correcting = correcting || i+1 < len(clauses) && clauses[i+1].words[0] == "wait"
		if c.supposed {
			continue
		}
		if (phrases{"yes and no", "no and yes"}).within(c.words) {
			answer, rule = "", ruleAmbiguous
			continue
		}
		if v := statedIn(clauses, i); v != "" {
			answer, rule, correcting = v, ruleStated, false
			continue
		}
		switch v := verdictOf(c.words); {
		case v == "" || v == answer:
		case rule == "":
			answer, rule, correcting = v, ruleVerdict, false
		case correcting:
			// The "no" of "wait, no, ..." retracts; the verdict may still follow.
			answer, rule = v, ruleCorrected
		case rule != ruleStated:
			answer, rule = "", ruleAmbiguous
		}
	}
	return answer, rule
}

// describe reads a reply without a verdict by what it says is there or is not.
func describe(clauses []clause) (answer, rule string) {
	rule = ruleUnparsed
	correcting := false
	first := -1 // the first sentence that is not a question
	for _, c := range clauses {
		if c.stop == '?' {
			continue
		}
		if first < 0 {
			first = c.sentence
		}
		negated := negators.within(c.words)
		if abstains(c.words) || answer == "" && hedges.within(c.words) {
			return "", ruleAbstained
		}
		correcting = correcting || corrections.within(c.words)
		present := assertsPresence(c.words)
		switch {
		case c.supposed:
		case negated && absence.within(c.words) && (answer == "yes" || present && answer == ""),
			answer == "no" && present && correcting:
			return "", ruleAmbiguous
		case answer != "":
		case present:
			answer, rule = "yes", rulePresence
		case negated && (c.sentence == first || absence.within(c.words)):
			answer, rule = "no", ruleNegation
		}
	}
	return answer, rule
}

// abstains reports whether words decline to answer.
func abstains(words []string) bool {
	n := refusals.after(words)
	if n > 1 && words[n-2] == "the" { // "I can see the image" declines nothing
		return negators.within(words)
	}
	return n >= 0
}

// assertsPresence reports whether words say that something is there, with no negation that bears on it.
func assertsPresence(words []string) bool {
	if len(words) == 2 && (phrases{"it is", "it does", "they are"}).ends(words) {
		return true
	}
	n := presence.after(words)
	if n < 0 {
		return false
	}
	end := len(words)
	if m := (phrases{"that", "which", "with", "where"}).after(words[n:]); m > 1 {
		end = n + m
	}
	if slices.Contains(words[n:min(n+1, end)], "zero") || slices.Contains(words[n:min(n+1, end)], "0") {
		return false
	}
	// In "a desk and no lamp" the negation is a second claim.
	if m := slices.Index(words[n:end], "and"); m > 0 {
		end = n + m
	}
	return !negators.within(words[:end])
}
