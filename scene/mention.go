package scene

import (
	"strings"
	"unicode"
)

// A Mention is a place where a text names a class.
type Mention struct {
	Class      string
	Start, End int // the name is text[Start:End]
	Plural     bool
}

// Find returns the names of classes in a text, from left to right, taking the longest name at each
// place: "coffee tables" is one mention. No name reaches across punctuation or lines. Words that
// are not [Lexicon.Nameable] are left out. Find reads no grammar: negation, and a verb that
// is spelled like a class, are for the caller to tell.
func (l *Lexicon) Find(text string) []Mention {
	var mentions []Mention
	words := splitWords(text)
	for i := 0; i < len(words); {
		t, n := l.longestTerm(words[i:])
		if n > 0 && t.traits&vague == 0 {
			mentions = append(mentions, Mention{t.key, words[i].start, words[i+n-1].end, t.plural})
		}
		i += max(n, 1)
	}
	return mentions
}

// longestTerm returns the longest term that the words start with, and its length in words, or 0.
func (l *Lexicon) longestTerm(words []textWord) (longest term, n int) {
	phrase := words[0].lower
	for i := range min(l.starts[phrase], len(words)) {
		if i > 0 {
			if !words[i].joined {
				break
			}
			phrase += " " + words[i].lower
		}
		if t, ok := l.terms[phrase]; ok {
			longest, n = t, i+1
		}
	}
	return longest, n
}

type textWord struct {
	lower      string
	start, end int
	joined     bool // only spaces, or one hyphen or underscore, part it from the word before
}

func splitWords(text string) []textWord {
	words := make([]textWord, 0, strings.Count(text, " ")+1)
	for end := 0; ; {
		skip := strings.IndexFunc(text[end:], inWord)
		if skip < 0 {
			return words
		}
		gap, start := text[end:end+skip], end+skip
		end = len(text)
		if n := strings.IndexFunc(text[start:], func(r rune) bool { return !inWord(r) }); n >= 0 {
			end = start + n
		}
		if rest := text[end:]; strings.HasPrefix(rest, "'t") || strings.HasPrefix(rest, "’t") { // can't
			continue
		}
		if strings.EqualFold(text[start:end], "clock") && len(words) > 0 && words[len(words)-1].lower == "o" { // o'clock
			continue
		}
		joined := gap == "-" || gap == "_" || strings.TrimFunc(gap, func(r rune) bool { return unicode.Is(unicode.Zs, r) }) == ""
		words = append(words, textWord{strings.ToLower(text[start:end]), start, end, joined})
	}
}
