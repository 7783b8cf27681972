// Package reply finds the answer in a model's reply, and never guesses.
package reply

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

// Normalize returns the form in which two short answers are compared: lower case, without
// punctuation or articles, and with numbers as digits. "The Twenty-one chairs." is "21 chairs".
// An answer that is only an article, such as the letter "A", stays.
func Normalize(answer string) string {
	if normal, ok := normalizePlain(answer); ok {
		return normal
	}
	return normalizeAny(answer)
}

// normalizePlain is the fast path, for ASCII text without digits or number words.
func normalizePlain(s string) (string, bool) {
	out := make([]byte, 0, 64)
	start := 0 // of the current word in out
	for i := 0; i <= len(s); i++ {
		c := byte(' ')
		if i < len(s) {
			c = s[i]
		}
		switch {
		case c >= utf8.RuneSelf || '0' <= c && c <= '9':
			return "", false
		case 'a' <= c|0x20 && c|0x20 <= 'z':
			out = append(out, c|0x20)
		case c == '\'' || len(out) == start:
		case isArticle(string(out[start:])):
			out = out[:start]
		default:
			if _, ok := english.ParseNumber(string(out[start:])); ok {
				return "", false
			}
			out = append(out, ' ')
			start = len(out)
		}
	}
	if len(out) == 0 {
		return "", false
	}
	if out = out[:len(out)-1]; string(out) != s {
		s = string(out)
	}
	return s, true
}

func isArticle(w string) bool { return w == "a" || w == "an" || w == "the" }

func normalizeAny(answer string) string {
	words := joinNumbers(splitWords(answer))
	kept := make([]string, 0, len(words))
	for _, w := range words {
		if !isArticle(w) {
			kept = append(kept, w)
		}
	}
	if len(kept) == 0 {
		kept = words
	}
	return strings.Join(kept, " ")
}

// splitWords cuts at spaces and punctuation. Apostrophes vanish, and a number keeps its sign and
// its decimal point, since those change its meaning.
func splitWords(s string) []string {
	s = strings.ToLower(norm.NFKC.String(s))
	digitAt := func(i int) bool { return i >= 0 && i < len(s) && '0' <= s[i] && s[i] <= '9' }
	out := make([]byte, 0, len(s))
	for i, c := range s {
		switch {
		case unicode.IsLetter(c) || unicode.IsNumber(c) || unicode.IsMark(c),
			c == '.' && digitAt(i-1) && digitAt(i+1),
			c == '-' && i == 0 && (digitAt(1) || strings.HasPrefix(s, "-.") && digitAt(2)):
			out = utf8.AppendRune(out, c)
		case c == '.' && digitAt(i+1) && (i == 0 || strings.IndexByte(" \t\n-(=~*$:\"", s[i-1]) >= 0):
			out = append(out, "0."...)
		case c == '\'' || c == '’':
		case c == ',' && digitAt(i-1) && digitAt(i+1) && digitAt(i+2) && digitAt(i+3):
		default:
			out = append(out, ' ')
		}
	}
	return strings.Fields(string(out))
}
