package protocol

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

// cleanAnswer has the effect of LEO's clean_answer, which Chat-Scene and others borrow. Its steps are
// in docs/score.md. A word is a run of ASCII letters and digits.
func cleanAnswer(s string) string {
	s = strings.Map(func(r rune) rune {
		if r < 0x80 && (isWordByte(byte(r)) || strings.ContainsRune(",'-:", r) || 0x1c <= r && r <= 0x1f) || unicode.IsSpace(r) {
			return r
		}
		return -1
	}, collapseSpaces(strings.ToLower(s)))
	s = mapWords(joinClock(s), func(word string) string { return dropFinalDigit(respell(word)) })
	for _, article := range []string{"a", "an", "the"} {
		s = dropArticle(s, article)
	}
	return mapWords(s, func(word string) string {
		if word == "backwards" {
			return "backward"
		}
		return word
	})
}

var respellings = map[string]string{
	"letf": "left", "let": "left", "tehre": "there", "rigth": "right", "rght": "right", "behine": "behind",
	"tv": "TV", "chai": "chair", "wasing": "washing", "waslked": "walked", "oclock": "o'clock",
	"none": "zero", "23": "twenty-three",
}

func respell(word string) string {
	if to, ok := respellings[word]; ok {
		return to
	}
	if !isDigit(word[0]) {
		return word
	}
	if n, err := strconv.Atoi(word); err == nil && n <= 20 && strconv.Itoa(n) == word {
		return english.NumberWord(n)
	}
	return word
}

// dropFinalDigit turns "chair2" into "chair", and leaves "chair22" and "3d2".
func dropFinalDigit(word string) string {
	if last := len(word) - 1; last > 0 && strings.IndexAny(word, "0123456789") == last {
		return word[:last]
	}
	return word
}

// joinClock turns "o' clock" into "o'clock".
func joinClock(s string) string {
	for at := 0; ; at++ {
		next := strings.Index(s[at:], "o' ")
		if next < 0 {
			return s
		}
		at += next
		rest := strings.TrimLeft(s[at+len("o'"):], " ")
		if (at == 0 || !isWordByte(s[at-1])) && rest[:wordEnd(rest, 0)] == "clock" {
			s = s[:at] + "o'" + rest
		}
	}
}

// dropArticle removes the article where one space and a letter follow. The word after it stays, even
// if it is the article again.
func dropArticle(s, article string) string {
	if !strings.Contains(s, article+" ") {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); {
		end := max(wordEnd(s, i), i+1)
		if s[i:end] == article && end+1 < len(s) && s[end] == ' ' && isWordByte(s[end+1]) && !isDigit(s[end+1]) {
			i, end = end+1, wordEnd(s, end+1)
		}
		out.WriteString(s[i:end])
		i = end
	}
	return out.String()
}

func mapWords(s string, change func(string) string) string {
	var out strings.Builder
	for i := 0; i < len(s); {
		if end := wordEnd(s, i); end > i {
			out.WriteString(change(s[i:end]))
			i = end
		} else {
			out.WriteByte(s[i])
			i++
		}
	}
	return out.String()
}

func wordEnd(s string, i int) int {
	for i < len(s) && isWordByte(s[i]) {
		i++
	}
	return i
}

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isWordByte(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
