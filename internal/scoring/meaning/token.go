package meaning

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word or a mark of a text.
type token struct {
	word       string // lower case, without apostrophes
	start, end int
}

const marks = ",;:=(/—–"

func (t token) isMark() bool { return strings.Trim(t.word, marks) == "" }

// tokenize cuts a text into words and marks. Apostrophes, hyphens and the marks inside a number end no word.
func tokenize(text string) []token {
	tokens := make([]token, 0, strings.Count(text, " ")+2)
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if next, _ := utf8.DecodeRuneInString(text[i+size:]); inWord(r) || r == '.' && inWord(next) {
			size += wordLength(text[i+size:])
			word := strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text[i:i+size]), "'", ""), "’", "")
			tokens = append(tokens, token{word, i, i + size})
		} else if strings.ContainsRune(marks, r) {
			tokens = append(tokens, token{text[i : i+size], i, i + size})
		}
		i += size
	}
	return tokens
}

// wordLength returns how many bytes of s go on with a word that has begun.
func wordLength(s string) int {
	for i, r := range s {
		inNumber := (r == '.' || r == ',') && i+1 < len(s) && '0' <= s[i+1] && s[i+1] <= '9'
		if !inWord(r) && r != '\'' && r != '’' && r != '-' && !inNumber {
			return i
		}
	}
	return len(s)
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
