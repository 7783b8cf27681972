// Package ptb splits English text into Penn Treebank tokens.
package ptb

import "strings"

// Tokenize returns the lower-cased words of s without the punctuation around them.
func Tokenize(s string) string {
	var words []string
	for word := range strings.FieldsSeq(strings.ToLower(s)) {
		if word = strings.Trim(word, ".,;:?!-'\"`"); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
