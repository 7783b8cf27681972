package extract

import "strings"

// Choice returns the position of the chosen option, or -1, and the rule that decided.
func Choice(text string, choices []string) (index int, rule string) {
	s := strings.Trim(Short(text), "(). ")
	if len(s) == 1 && s[0] >= 'A' && int(s[0]-'A') < len(choices) {
		return int(s[0] - 'A'), "letter"
	}
	return -1, "unparsed"
}
