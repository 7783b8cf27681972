package ptb

import (
	"strings"
	"unicode"
)

func omit(string) string { return "" }

func dropSoftHyphens(token string) string {
	return strings.ReplaceAll(token, "\u00ad", "")
}

// joinSpaces keeps a token in one piece with no-break spaces.
func joinSpaces(token string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || isLineBreak(r) {
			return '\u00a0'
		}
		return r
	}, token)
}

func nameParentheses(token string) string {
	return strings.ReplaceAll(strings.ReplaceAll(joinSpaces(token), "(", "-lrb-"), ")", "-rrb-")
}

func nameBracket(token string) string {
	return [...]string{"-lrb-", "-rrb-", "-lsb-", "-rsb-", "-lcb-", "-rcb-"}[strings.Index("()[]{}", token)]
}

func unescape(token string) string {
	switch token = strings.ToLower(token); token {
	case "&lt;":
		return "<"
	case "&gt;":
		return ">"
	}
	return strings.ReplaceAll(token, "&amp;", "&")
}

var plainQuotes = strings.NewReplacer(
	"‘", "`", "‛", "`", "‹", "`", "\u0091", "`",
	"’", "'", "›", "'", "\u0092", "'", "&apos;", "'",
	"“", "``", "«", "``", "\u0093", "``",
	"”", "''", "»", "''", "\u0094", "''",
).Replace

var plainSigns = strings.NewReplacer(
	"¼", "1/4", "½", "1/2", "¾", "3/4", "⅓", "1/3", "⅔", "2/3",
	"¢", "cents", "£", "#", "¤", "$", "₠", "$", "€", "$", "\u0080", "$",
).Replace

// isPunctuation reports whether pycocoevalcap drops the token.
func isPunctuation(token string) bool {
	switch token {
	case "''", "'", "``", "`", ".", "?", "!", ",", ":", ";", "-", "--", "...":
		return true
	}
	return false
}

// lower is Unicode's full lower-casing, which treats İ and a final Σ apart.
func lower(token string) string {
	if !strings.ContainsAny(token, "İΣ") {
		return strings.ToLower(token)
	}
	runes := []rune(strings.ReplaceAll(token, "İ", "i\u0307"))
	last := -1 // the latest cased letter of this word, unless it is the first
	inWord := false
	finish := func() {
		if last >= 0 && runes[last] == 'Σ' {
			runes[last] = 'ς'
		}
		last, inWord = -1, false
	}
	for i, r := range runes {
		switch {
		case unicode.IsUpper(r) || unicode.IsLower(r):
			if inWord {
				last = i
			}
			inWord = true
		case !continuesWord(runes, i):
			finish()
		}
	}
	finish()
	return strings.ToLower(string(runes))
}

// continuesWord reports whether runes[i] is a letter, a digit, or a joining mark between two letters.
func continuesWord(runes []rune, i int) bool {
	if unicode.In(runes[i], unicode.L, unicode.M, unicode.Nd) {
		return true
	}
	return strings.ContainsRune("-_.'\u2010\u2011", runes[i]) &&
		i > 0 && unicode.IsLetter(runes[i-1]) && i+1 < len(runes) && unicode.IsLetter(runes[i+1])
}
