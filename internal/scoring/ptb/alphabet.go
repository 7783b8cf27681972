package ptb

import (
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"
)

// The rules see a small alphabet: ASCII, the few other characters that they
// name, and one stand-in for each class of the rest.
const (
	anyLetter = 'é'
	anyMark   = '\u0301'
	anyDigit  = '٣'
	anySymbol = '©'
	anySpace  = '\u2003'
	anyHyphen = '\u2010'
	anySuper  = '²'
	anySub    = '₂'
	anyOther  = '\ufffd'
)

// beyondASCII is the alphabet from position 128 on.
var beyondASCII = [...]rune{
	anyLetter, anyMark, anyDigit, anySymbol, anySpace, anyHyphen, anySuper, anySub, anyOther,
	'\u00a0', '\u00ad', '‘', '’', '‛', '“', '”', '„', '‚', '‟', '«', '»', '‹', '›', '–', '—', '―', '…',
	'\u0080', '\u0091', '\u0092', '\u0093', '\u0094', '\u0096', '\u0097',
	'¢', '£', '¤', '₠', '€', '¼', '½', '¾', '⅓', '⅔', '⁄', '⁺', '⁻', '₊', '₋', '\u066b', '\u066c', '、',
}

const alphabetSize = utf8.RuneSelf + len(beyondASCII)

type runeRanges [][2]uint16

func (rs runeRanges) contain(r rune) bool {
	i := sort.Search(len(rs), func(i int) bool { return rune(rs[i][1]) >= r })
	return i < len(rs) && rune(rs[i][0]) <= r
}

// standIn returns the member of the alphabet that behaves like r, which is beyond ASCII.
func standIn(r rune) rune {
	switch {
	case slices.Contains(beyondASCII[:], r):
		return r
	case r >= '\u2000' && r <= '\u200a', r == '\u3000':
		return anySpace
	case r == '\u2011', r == '\u058a':
		return anyHyphen
	case r == '⁰', r == '¹', r == '³', r >= '⁴' && r <= '⁹':
		return anySuper
	case r >= '₀' && r <= '₉':
		return anySub
	case isAlphanumeric(r):
		if unicode.IsDigit(r) {
			return anyDigit
		}
		return anyLetter
	case marks.contain(r):
		return anyMark
	case symbols.contain(r):
		return anySymbol
	}
	return anyOther
}

// letterAt returns the position in the alphabet and the width of the character
// at s[i]. Line breaks read as spaces, and the end of s as one newline.
func letterAt(s string, i int) (letter, width int) {
	if i == len(s) {
		return '\n', 1
	}
	r, width := utf8.DecodeRuneInString(s[i:])
	switch {
	case isLineBreak(r):
		return ' ', width
	case r < utf8.RuneSelf:
		return int(r), width
	}
	return utf8.RuneSelf + slices.Index(beyondASCII[:], standIn(r)), width
}

func isLineBreak(r rune) bool {
	return r >= '\n' && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// runeOf returns the character at a position in the alphabet.
func runeOf(letter int) rune {
	if letter < utf8.RuneSelf {
		return rune(letter)
	}
	return beyondASCII[letter-utf8.RuneSelf]
}
