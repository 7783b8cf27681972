package reply

import (
	"regexp"
	"slices"
	"strings"
)

var (
	questionLabel = regexp.MustCompile(`^(?:(?:Next|New|Another) [Qq]uestion|[Qq]uestion|QUESTION|Q) ?\d*\**:`)
	answerLabel   = regexp.MustCompile(`(?:^|[\s*])(?:Answer|ANSWER)\**:|\sA:`)
	// bareQuestion is a line of one or two words, and then a line that asks something.
	bareQuestion = regexp.MustCompile(`^(\S*[^\s:?](?: \S*[^\s:?])?)[ \r]*\n\s*((?:What|Which|Where|Who|How|Is|Are|Does|Do|Can) [^\n.]*\?)`)
	// preambles are short first lines that answer nothing.
	preambles = phrases{
		"hmm", "hm", "ok", "okay", "sure", "well", "alright", "so", "lets", "thinking", "thought", "reasoning", "analysis", "step", "question",
	}
)

// beforeNextQuestion cuts a reply where the model goes on to a question of its own. To restate the
// question that was asked is not to go on.
func beforeNextQuestion(text, question string) string {
	opened := false // with a question, which can only be the one that was asked
	for i := range len(text) {
		if !mayLabelQuestion(text, i) {
			continue
		}
		label := questionLabel.FindString(text[i:min(len(text), i+longestMark)])
		before := strings.TrimRight(strings.TrimRight(text[:i], "*"), " \t\r\n#")
		switch {
		case label == "":
		case !hasWord(before):
			opened = true
		case opened && strings.Contains(lowerASCII(text[i:]), "final answer") && !strings.Contains(lowerASCII(before), "final answer"):
			return text // it questions itself on the way to an answer
		case strings.HasSuffix(before, ":"), !startsSentence(text[:i]) && !isBare(before):
		case isBare(before) || answerLabel.MatchString(before) || !restates(text[i+len(label):], question):
			return before
		}
	}
	if strings.Contains(text, "?") && strings.Contains(text, "\n") {
		if m := bareQuestion.FindStringSubmatch(text); m != nil && isBare(m[1]) && !restates(m[2], question) {
			return m[1]
		}
	}
	return text
}

// mayLabelQuestion is the quick test before questionLabel.
func mayLabelQuestion(text string, i int) bool {
	s := text[i:]
	return (s[0] == 'Q' || strings.HasPrefix(s, "question") || strings.HasPrefix(s, "Ne") || strings.HasPrefix(s, "Another")) &&
		(i == 0 || !isASCIILetter(text[i-1]))
}

// isBare reports whether text is a word or two that could be an answer.
func isBare(text string) bool {
	if len(text) > longestMark {
		return false
	}
	words := strings.Fields(Normalize(text))
	return len(words) > 0 && len(strings.Fields(text)) <= 2 && !preambles.within(words) &&
		!slices.Contains([]string{"the", "your", "this", "good", "great"}, strings.ToLower(text[strings.LastIndexByte(text, ' ')+1:]))
}

// restates reports whether text opens with the question that was asked.
func restates(text, question string) bool {
	return question != "" && strings.HasPrefix(Normalize(text[:min(len(text), 2*len(question)+longestMark)]), Normalize(question))
}

// afterRestatement drops the "Question: …" that a reply opens with, if an "Answer:" follows. Where that is
// not the question that was asked, the model has answered one of its own, and nothing is left.
func afterRestatement(text, question string) string {
	s := strings.TrimLeft(text, "*# ")
	if !strings.HasPrefix(s, "Q") || !questionLabel.MatchString(s) || strings.Contains(lowerASCII(s), "final answer") {
		return text
	}
	labels := answerLabel.FindAllStringIndex(s, -1)
	switch {
	case labels == nil:
		return text
	case !strings.Contains(Normalize(s), Normalize(question)):
		return ""
	}
	return s[labels[len(labels)-1][1]:]
}
