// Package ptb splits text into Penn Treebank tokens as pycocoevalcap does.
//
// Its rules describe what that tokenizer was seen to do; see docs/score.md.
// Plain words take a short cut, and the rules are compiled only when a text
// holds something else.
package ptb

import (
	"strings"
	"sync"
	"unicode"
)

// Tokenize returns the lower-cased tokens of s, without those that are
// punctuation, joined by single spaces.
//
// The reference decides whether a final "B." or "no." keeps its period by the
// start of the next text. The texts of one file tend to start alike, so here a
// text's own start stands in for its neighbour's.
func Tokenize(s string) string {
	tokens, text := tokenize(s), strings.TrimSpace(s)
	last := tokens[strings.LastIndexByte(tokens, ' ')+1:]
	switch {
	case !strings.HasSuffix(text, "."):
	case len(last) == 2 && last[1] == '.' && strings.HasPrefix(tokenize("x. "+s), "x "):
		return strings.TrimSuffix(tokenize(s+" The"), " the")
	case '0' <= s[0] && s[0] <= '9' && tokenize(s+" 0") == tokens+". 0":
		return tokens + "."
	}
	return tokens
}

func tokenize(s string) string {
	var buf [256]byte
	var dead deadEnds
	out := buf[:0]
	for i := 0; i < len(s); {
		if s[i] == ' ' && (i+1 == len(s) || s[i+1] > ' ' && s[i+1] <= '~') {
			i++
			continue
		}
		if word, width := plainWord(s[i:]); width > 0 {
			out, i = appendPlain(out, word), i+width
			continue
		}
		var token string
		token, i = nextToken(s, i, &dead)
		out = appendToken(out, token)
	}
	if len(out) == 0 {
		return ""
	}
	if out = out[1:]; out[len(out)-1] > '~' || out[len(out)-1] <= ' ' {
		// An address can end in an unusual space, which the reference trims from the line.
		return strings.TrimRightFunc(string(out), isPythonSpace)
	}
	if string(out) == s {
		return s
	}
	return string(out)
}

func isPythonSpace(r rune) bool {
	return unicode.IsSpace(r) || r >= '\x1c' && r <= '\x1f'
}

// appendToken appends a space and the token in lower case, unless it is empty or punctuation.
func appendToken(out []byte, token string) []byte {
	if token == "" || isPunctuation(token) {
		return out
	}
	return append(append(out, ' '), lower(token)...)
}

// A lexer is the compiled rules.
type lexer struct {
	rules []rule
	all   *automaton
	parts []func() (token, before *automaton) // by rule
}

var compiled = sync.OnceValue(func() *lexer {
	l := lexer{rules: allRules()}
	var patterns []string
	for _, r := range l.rules {
		patterns = append(patterns, "("+r.token+")("+r.before+")")
		l.parts = append(l.parts, sync.OnceValues(func() (token, before *automaton) {
			return newAutomaton(r.token), newAutomaton(r.before)
		}))
	}
	l.all = newAutomaton(patterns...)
	return &l
})

// nextToken returns the token at s[start:] and its end. A character that no
// rule matches gives an empty token.
func nextToken(s string, start int, dead *deadEnds) (token string, end int) {
	l := compiled()
	index, end := l.all.longest(s, start, dead)
	if index < 0 {
		_, width := letterAt(s, start)
		return "", start + width
	}
	r := &l.rules[index]
	if r.before != "" {
		end = l.tokenEnd(index, s, start, end)
	}
	if r.spell != nil {
		return r.spell(s[start:end]), end
	}
	return s[start:end], end
}

// tokenEnd returns where, in a rule's match s[start:end], the token stops and what must follow starts.
func (l *lexer) tokenEnd(index int, s string, start, end int) int {
	token, before := l.parts[index]()
	var buf [32]int
	ends := token.prefixes(buf[:0], s, start, end)
	i := len(ends) - 1
	for i > 0 && !before.matches(s, ends[i], end) {
		i--
	}
	return ends[i]
}
