package claims

import (
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
)

// A token is a word, a mark of punctuation, or the whole name of a class.
type token struct {
	word       string // in lower case
	start, end int
	class      string // empty unless the token names an object
	plural     bool
	hyphen     bool // a hyphen joins it to the next token
}

// A sentence is a run of tokens.
type sentence []token

// word returns the word at i, or "" outside the sentence.
func (s sentence) word(i int) string {
	if i < 0 || i >= len(s) {
		return ""
	}
	return s[i].word
}

// names reports whether the token at i names an object.
func (s sentence) names(i int) bool { return i >= 0 && i < len(s) && s[i].class != "" }

var tokenPattern = regexp.MustCompile(`\d+(?:[.,]\d+)+|[\pL\pN\pM]+(?:['’]\pL+)?|[.,;:!?()\n\r—–]| - |</s>`)

// tokenize splits a text. Markdown's marks fall away, and "isn't" becomes "is not".
func tokenize(lexicon *scene.Lexicon, text string) []token {
	var tokens []token
	end := 0
	add := func(t token) {
		t.hyphen = strings.HasPrefix(text[t.end:], "-")
		tokens = append(tokens, t)
		end = t.end
	}
	names := lexicon.Find(text)
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		for len(names) > 0 && names[0].Start < at[1] {
			m := names[0]
			add(token{word: strings.ToLower(text[m.Start:m.End]), start: m.Start, end: m.End, class: m.Class, plural: m.Plural})
			names = names[1:]
		}
		if at[1] <= end {
			continue
		}
		start := max(at[0], end)
		word := strings.ReplaceAll(strings.ToLower(text[start:at[1]]), "’", "'")
		for _, w := range expand(word) {
			add(token{word: w, start: start, end: at[1]})
		}
	}
	return tokens
}

func expand(word string) []string {
	switch word {
	case "can't", "cannot":
		return []string{"can", "not"}
	case "it's", "there's", "that's":
		return []string{strings.TrimSuffix(word, "'s"), "is"}
	case "—", "–", " - ":
		return []string{":"}
	}
	if verb, ok := strings.CutSuffix(word, "n't"); ok {
		return []string{verb, "not"}
	}
	return []string{word}
}

// longestSentence bounds the work on text without punctuation, such as that of a model caught in a loop.
const longestSentence = 300

func sentences(tokens []token) []sentence {
	var all []sentence
	start := 0
	for i := 0; i <= len(tokens); i++ {
		switch {
		case i == len(tokens) || stops[tokens[i].word] || tokens[i].word == "\n" || tokens[i].word == "\r":
			if i > start {
				all = append(all, tokens[start:i])
			}
			start = i + 1
		case i-start == longestSentence:
			all = append(all, tokens[start:i])
			start = i
		}
	}
	return all
}
