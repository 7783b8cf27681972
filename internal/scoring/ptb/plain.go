package ptb

import (
	"strings"
	"sync"
)

// plainWord is the short cut past the rules. It takes from the start of s a run
// of ASCII letters, or a count that ends the text, with at most one punctuation
// mark after it, and returns the word and the width taken. The width is 0
// wherever a rule might see more than a word.
func plainWord(s string) (word string, width int) {
	n := 0
	for n < len(s) && s[n]|0x20 >= 'a' && s[n]|0x20 <= 'z' {
		n++
	}
	if n == 0 {
		if count := strings.TrimSuffix(s, "."); len(count) <= 4 && strings.Trim(count, "0123456789") == "" {
			return count, len(s)
		}
		return "", 0
	}
	word, width = s[:n], n
	if isTwoTokens(word) {
		return "", 0
	}
	if n == len(s) || s[n] == ' ' {
		return word, width
	}
	if n+1 < len(s) && s[n+1] != ' ' {
		return "", 0
	}
	switch s[n] {
	case ',', '?', '!', ':', ';':
		return word, n + 1
	case '.':
		if !mayKeepPeriod(word) && !strings.HasPrefix(s[n:], ". .") {
			return word, n + 1
		}
	}
	return "", 0
}

func isTwoTokens(word string) bool {
	if len(word) != 5 && len(word) != 6 {
		return false
	}
	var buf [8]byte
	switch string(appendPlain(buf[:0], word)[1:]) {
	case "cannot", "gonna", "wanna", "gotta", "lemme", "gimme":
		return true
	}
	return false
}

// abbreviations holds, in lower case, every word that can keep its period.
var abbreviations = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for _, list := range []string{titles, closers, numberLabels, capitalClosers, lowerTitles, lowerClosers} {
		for word := range strings.SplitSeq(strings.ToLower(list), "|") {
			set[word] = true
		}
	}
	return set
})

func mayKeepPeriod(word string) bool {
	var buf [32]byte
	return len(word) == 1 || abbreviations()[string(appendPlain(buf[:0], word)[1:])]
}

// appendPlain appends a space and a word of ASCII letters or digits in lower case, unless it is empty.
func appendPlain(out []byte, word string) []byte {
	if word != "" {
		out = append(out, ' ')
	}
	for i := range len(word) {
		out = append(out, word[i]|0x20)
	}
	return out
}
