package reply

import (
	"regexp"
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
	// notFinding is how a model that has looked says that a thing is absent, and no refusal.
	notFinding = regexp.MustCompile(`\b(un|not )able to ((see|find|locate|spot) (an?|any) )`)
	idioms     = [...][2]string{
		{"is yes or no", "is undecided"}, {"is yes/no", "is undecided"}, {"yes or no", " "}, {"yes/no", " "}, {"true or false", " "}, {"true/false", " "}, {`"yes" or "no"`, " "}, {"'yes' or 'no'", " "},
		{"there is no doubt", " "}, {"no doubt", " "}, {"no problem", " "}, {"not only", " "}, {"not true", "false"},
		{"if not no", "or no"}, {"if not yes", "or yes"}, {"not no", "undecided"}, {"not a no", "undecided"}, {"not yes", "undecided"}, {"not a yes", "undecided"}, {"not false", "true"},
	}
)

// YesNo is [YesNoTo] for a question that is not known.
func YesNo(text string) (answer, rule string) { return YesNoTo("", text, nil) }

// YesNoTo returns "yes", "no" or "" for no answer, and the rule that decided. It prefers a verdict to a
// description, reads only what bears on the question, and gives no answer where the reply supports both.
// If rename is not nil, it gives each thing in a text one name, so that a sofa bears on a couch.
func YesNoTo(question, text string, rename func(string) string) (answer, rule string) {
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
	if strings.Contains(text, "able to ") {
		text = notFinding.ReplaceAllString(text, "cannot $2")
	}
	text = strings.ReplaceAll(text, " (", ", (")
	if rename != nil {
		question, text = rename(question), rename(text)
	}
	t := topicOf(question)
	answer, rule, rest := t.findVerdict(splitClauses(text))
	if rule == "" {
		answer, rule = t.describe(Sentences(text))
	} else if answer != "" {
		answer, rule = t.review(answer, rule, text[rest:])
	}
	if (answer != "" || rule == ruleUnparsed) && Rivalled(text, Verdicts(text), func(t Term) bool { return answer == "" || t.Value == answer }) {
		return "", ruleAmbiguous
	}
	return answer, rule
}

// review holds a verdict against the text from it onward, which may overturn it or take it back.
func (t topic) review(answer, rule, after string) (string, string) {
	sentences := Sentences(after)
	if len(sentences) == 0 {
		return answer, rule
	}
	if answer == "no" && rule == ruleVerdict && slices.ContainsFunc(splitClauses(sentences[0].Text), func(c clause) bool {
		return t.blind(c.words) || abstains(c.words) && t.concerns(slices.DeleteFunc(slices.Clone(c.words), isDoubt)) && len(t.words) > 0
	}) {
		return "", ruleAbstained // "No, I cannot see images"
	}
	if slices.ContainsFunc(sentences, func(s Sentence) bool {
		words := strings.Fields(Normalize(s.Text))
		return s.Wavers() && (phrases{"yes", "no", "not"}).ends(words)
	}) {
		return "", ruleAmbiguous
	}
	if last, how := t.describe(sentences[1:]); last != "" && last != answer && len(t.words) > 0 &&
		(how == ruleCorrected || how == ruleStated || how == ruleConcluded && rule == ruleVerdict) {
		return last, ruleCorrected
	}
	return answer, rule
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
	for i < len(words) {
		if n := retractions.opening(words[i:]); n > 0 {
			i += n
		} else if slices.Contains(fillers, words[i]) {
			i++
		} else {
			break
		}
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

// OpensWithVerdict reports whether a reply's first clause is a yes or a no.
func OpensWithVerdict(text string) bool {
	clauses := splitClauses(text)
	return len(clauses) > 0 && verdictOf(clauses[0].words) != ""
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
// The offset is that of the last clause that gave one.
func (t topic) findVerdict(clauses []clause) (answer, rule string, offset int) {
	correcting := false
	for i, c := range clauses {
		correcting = correcting || corrections.within(c.words)
		correcting = correcting || i+1 < len(clauses) && clauses[i+1].words[0] == "wait"
		// "Is there a desk? Yes." answers the model's own question.
		if c.supposed || i > 0 && clauses[i-1].stop == '?' && len(clauses[i-1].words) > 2 && !t.concerns(clauses[i-1].words) && hasVerb(clauses[i-1].words[:1]) {
			continue
		}
		if (phrases{"yes and no", "no and yes"}).within(c.words) {
			answer, rule = "", ruleAmbiguous
			continue
		}
		if v := statedIn(clauses, i); v != "" {
			answer, rule, correcting, offset = v, ruleStated, false, c.start
			continue
		}
		v := verdictOf(c.words)
		if v != "" {
			offset = c.start
		}
		mark, _ := c.mark()
		if i > 0 && mark == Unmarked && len(clauses[i-1].words) <= 2 && clauses[i-1].stop == ',' {
			mark, _ = clauses[i-1].mark()
		}
		switch {
		case v == "" || v == answer:
		case rule == "":
			answer, rule, correcting = v, ruleVerdict, false
		case correcting:
			// The "no" of "wait, no, ..." retracts; the verdict may still follow.
			answer, rule = v, ruleCorrected
		case mark == Concluded && rule != ruleStated:
			answer, rule = v, ruleConcluded
		case rule != ruleStated:
			answer, rule = "", ruleAmbiguous
		}
	}
	return answer, rule, offset
}
