package english

import "strings"

// Synonyms reads groups of words, separated by commas, and maps each word to the first of its group.
func Synonyms(groups string) map[string]string {
	values := map[string]string{}
	for group := range strings.SplitSeq(groups, ",") {
		words := strings.Fields(group)
		for _, word := range words {
			values[word] = words[0]
		}
	}
	return values
}
