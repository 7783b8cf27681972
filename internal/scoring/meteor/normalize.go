package meteor

import (
	"strings"
	"unicode"
)

// A prefixKind says when a word keeps the period that follows it.
type prefixKind uint8

const (
	noPrefix     prefixKind = iota
	always                  // as in "Mr. Smith"
	beforeNumber            // as in "No. 5"
)

// letters is what the reference's normaliser takes for letters: Latin and Cyrillic. Any other
// character, Greek and Chinese included, becomes a word of its own.
var letters = &unicode.RangeTable{R16: []unicode.Range16{
	{'A', 'Z', 1}, {'a', 'z', 1}, {0xc0, 0xd6, 1}, {0xd8, 0xf6, 1}, {0xf8, 0x17e, 1},
	{0x400, 0x527, 1}, {0x1d00, 0x1d7f, 1}, {0xa640, 0xa66e, 1}, {0xa67e, 0xa697, 1},
}}

func isLetter(r rune) bool  { return unicode.Is(letters, r) }
func isDigit(r rune) bool   { return '0' <= r && r <= '9' }
func isAlnum(r rune) bool   { return isDigit(r) || isLetter(r) }
func notLetter(r rune) bool { return !isLetter(r) }
func notDigit(r rune) bool  { return !isDigit(r) }
func notAlnum(r rune) bool  { return !isAlnum(r) }
func isControl(r rune) bool { return r <= ' ' }

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' || r == '\f' }

// isWideSpace reports whether r separates words only after the periods have been decided.
func isWideSpace(r rune) bool {
	return r == 0xa0 || 0x2000 <= r && r <= 0x200a || r == 0x202f || r == 0x205f || r == 0x3000
}

// A rule respells a mark that stands between two kinds of character. It uses up both neighbours,
// so "a-b-c" gives "a b-c", as in the reference.
type rule struct {
	before   func(rune) bool
	mark     rune
	after    func(rune) bool
	spelling string
}

var commaRules = []rule{
	{notDigit, ',', notDigit, " , "},
	{isDigit, ',', notDigit, " , "},
	{notDigit, ',', isDigit, " , "},
}

var wordRules = []rule{
	{func(r rune) bool { return r == '.' || isAlnum(r) }, '-', isAlnum, " "},
	{notLetter, '\'', notLetter, " ' "},
	{notAlnum, '\'', isLetter, " ' "},
	{isLetter, '\'', notLetter, " ' "},
	{isLetter, '\'', isLetter, " '"},
	{isDigit, '\'', func(r rune) bool { return r == 's' }, " '"},
}

func apply(rules []rule, s string) string {
	for _, r := range rules {
		if !strings.ContainsRune(s, r.mark) {
			continue
		}
		in := []rune(s)
		out := make([]rune, 0, len(in)+8)
		for i := 0; i < len(in); i++ {
			out = append(out, in[i])
			if i+2 < len(in) && in[i+1] == r.mark && r.before(in[i]) && r.after(in[i+2]) {
				out = append(append(out, []rune(r.spelling)...), in[i+2])
				i += 2
			}
		}
		s = string(out)
	}
	return s
}

// normalize returns the words that METEOR compares: in lower case, with punctuation split off,
// hyphenated words split, and the periods of acronyms dropped.
func normalize(s string, prefixes map[string]prefixKind) []string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r != ' ' && (r < 'a' || r > 'z') && !isDigit(r) }) {
		return strings.Fields(s)
	}
	s = apply(commaRules, isolate(strings.TrimFunc(s, isControl)))
	s = strings.ReplaceAll(s, "''", ` " `)
	s = strings.ReplaceAll(s, "--", "-")
	words := strings.FieldsFunc(apply(wordRules, s), isSpace)
	for i, w := range words {
		next := " "
		if i+1 < len(words) {
			next = words[i+1]
		}
		words[i] = settlePeriod(w, next[0], prefixes)
	}
	s = strings.ToLower(strings.ReplaceAll(strings.Join(words, " "), "İ", "i\u0307"))
	s = strings.TrimFunc(s, func(r rune) bool { return isControl(r) || isWideSpace(r) })
	return strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || isWideSpace(r) })
}

// isolate puts spaces round the text, its symbols and its runs of periods, and makes quotes and
// dashes plain.
func isolate(s string) string {
	var b strings.Builder
	b.Grow(len(s) + 16)
	b.WriteByte(' ')
	for i, r := range s {
		switch {
		case r == '.':
			first, last := i == 0 || s[i-1] != '.', i+1 == len(s) || s[i+1] != '.'
			if first && !last {
				b.WriteByte(' ')
			}
			b.WriteByte('.')
			if last && !first {
				b.WriteByte(' ')
			}
		case isAlnum(r) || isSpace(r) || strings.ContainsRune("\v',-", r):
			b.WriteRune(r)
		case r == '`' || r == '‘' || r == '’':
			b.WriteByte('\'')
		case r == '“' || r == '”':
			b.WriteString(` " `)
		case r == '–':
			b.WriteString(" - ")
		default:
			b.WriteByte(' ')
			b.WriteRune(r)
			b.WriteByte(' ')
		}
	}
	b.WriteByte(' ')
	return b.String()
}

// settlePeriod keeps, drops or splits off a word's final period, given how the next word starts.
func settlePeriod(w string, next byte, prefixes map[string]prefixKind) string {
	body, ok := strings.CutSuffix(w, ".")
	switch {
	case !ok || strings.Trim(body, ".") == "":
		return w
	case strings.Contains(body, ".") && strings.ContainsFunc(body, isLetter):
		return strings.ReplaceAll(body, ".", "")
	case prefixes[body] == always, 'a' <= next && next <= 'z', prefixes[body] == beforeNumber && isDigit(rune(next)):
		return w
	}
	return body + " ."
}
