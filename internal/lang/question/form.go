package question

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	sentenceEnd = regexp.MustCompile(`[.?!](\s+|$)`)
	polarClause = regexp.MustCompile(`(^|,\s+)(and )?(is|are|was|were|am|do|does|did|has|have|can|could|will|would|should)\b`)
	openWords   = regexp.MustCompile(`\b(or|what|which|where|who|how|name|tell|know)\b`)
	// closedIdioms hold an open word, but leave only yes and no as answers.
	closedIdioms = regexp.MustCompile(`\bor not$|\b(yes or no|(tell( me)?|know) (if|whether)|from where|where i('m| am))\b`)
	howMany      = regexp.MustCompile(`(?i)\bhow many\b`)
)

// IsYesOrNo reports whether a question's own words call for yes or no. It goes by the last sentence that
// ends in a question mark, so a situation may come before it and an instruction after.
func IsYesOrNo(text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if end := strings.LastIndex(text, "?"); end >= 0 {
		text = strings.TrimRight(text[:end], "?!. ")
	}
	sentences := sentenceEnd.Split(text, -1)
	last := sentences[len(sentences)-1]
	return polarClause.MatchString(last) && !openWords.MatchString(closedIdioms.ReplaceAllString(last, ""))
}

// AsksHowMany reports whether a question's own words call for a count. "How much" has the type quantity, but does not.
func AsksHowMany(text string) bool { return howMany.MatchString(text) }

// seeking holds the phrases by which a question seeks something other than an object.
var seeking = []struct {
	what    string
	phrases []string
}{
	{"count", []string{"how many", "number of", "amount of", "quantity of", "count"}},
	{"place", []string{"where", "whereabouts", "location", "position",
		"what place", "what spot", "what part", "which place", "which spot", "which part"}},
	{"cause", []string{"why", "reason"}},
}

// Sought lists which of "count", "place" and "cause" a text seeks, in any grammar and anywhere in it. Unlike
// [TypeOf], it gives "Where is the lamp?" and "Give the lamp's position." one value, so it can hold a rewording
// against its source.
func Sought(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	text = " " + strings.Join(words, " ") + " "
	var found []string
	for _, s := range seeking {
		if slices.ContainsFunc(s.phrases, func(phrase string) bool { return strings.Contains(text, " "+phrase+" ") }) {
			found = append(found, s.what)
		}
	}
	return strings.Join(found, " ")
}
