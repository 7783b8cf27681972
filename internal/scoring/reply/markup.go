package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// narrow spells full-width characters, and letters in circles or mathematical type, as plain ones. NFKC on the
// whole text would also turn "m²" into "m2" and "1½" into "11⁄2".
func narrow(text string) string {
	if !utf8.ValidString(text) { // mending its bytes would pass for a wrapper
		return text
	}
	quoted := strings.Contains(text, `"`)
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
		case quoted && (r == '＂' || r == '＼'): // plain ones would break a JSON string
		case r == '\u200b' || r == '\ufeff':
			return -1
		case r == '。':
			return '.'
		case '！' <= r && r <= '～', 'Ⓐ' <= r && r <= 'ⓩ', '𝐀' <= r && r <= '𝟿', unicode.Is(unicode.Zs, r):
			r, _ = utf8.DecodeRuneInString(norm.NFKC.String(string(r)))
		}
		return r
	}, text)
}

// enclosures are the pairs of Markdown, HTML and LaTeX that may stand around a whole answer, the longer first.
var enclosures = [...][2]string{
	{"**", "**"}, {"__", "__"}, {"_", "_"}, {"```", "```"}, {"$$", "$$"}, {"$", "$"},
	{`\(`, `\)`}, {`\[`, `\]`}, {"“", "”"}, {`"`, `"`}, {"<b>", "</b>"}, {"<strong>", "</strong>"}, {"<p>", "</p>"},
}

var (
	fenceLine    = regexp.MustCompile("(?m)^[ \t]*(?:```|~~~)(?:[a-z]*[ \t\r]*\n|[ \t\r]*$)")
	textCommand  = regexp.MustCompile(`\\(?:text|textbf|textit|textrm|texttt|mathrm|mathbf|mathit|mbox|fbox)\{([^{}]*)\}`)
	lineOpening  = regexp.MustCompile(`^(?:#{1,6}|>|[-*•]) +(\D[^\n]*)$`)
	emphasis     = regexp.MustCompile("(^|\\W)[*_`]([^\\s*_`](?:[^*_`\n]*[^\\s*_`])?)[*_`]($|\\W)")
	latexEscapes = strings.NewReplacer(`\ `, " ", `\,`, " ", `\;`, " ", `\%`, "%", `\_`, "_")
)

// outsideMarkup takes one layer of Markdown or LaTeX from around an answer. Emphasis within a
// sentence stays, as it may point to the answer.
func outsideMarkup(text string) string {
	if strings.Contains(text, "```") || strings.Contains(text, "~~~") {
		if inner := fenceLine.ReplaceAllString(text, ""); inner != text {
			return inner
		}
	}
	body := strings.TrimSuffix(text, ".")
	const marks = "*`"
	if core := strings.Trim(body, marks+" \r\n"); hasWord(core) && !strings.ContainsAny(core, marks) &&
		strings.ContainsAny(body[:1], marks) && strings.ContainsAny(body[len(body)-1:], marks) {
		return core + text[len(body):]
	}
	for _, pair := range enclosures {
		inner, opens := strings.CutPrefix(body, pair[0])
		inner, closes := strings.CutSuffix(inner, pair[1])
		// A cut at another mark can leave one half of a pair.
		half := len(pair[0]) > 1 && pair[0] == pair[1] && opens != closes
		if (opens && closes || half) && hasWord(inner) && !strings.Contains(inner, pair[1]) {
			return inner + text[len(body):]
		}
	}
	if first, _ := utf8.DecodeRuneInString(text); strings.ContainsRune("#>-*•", first) {
		return lineOpening.ReplaceAllString(text, "$1")
	}
	return text
}

// withoutTextCommands replaces \text{…} and its like by their content.
func withoutTextCommands(text string) string {
	if strings.Contains(text, `\`) && textCommand.MatchString(text) {
		return latexEscapes.Replace(textCommand.ReplaceAllString(text, "$1"))
	}
	return text
}

// insideBox returns the content of the last \boxed{}.
func insideBox(text string) string {
	if inner, ok := boxed(text); ok {
		return latexEscapes.Replace(inner)
	}
	return text
}

// Plain returns a free-text answer as the metrics that count words see it: without a lead-in such as
// "Answer:", and without emphasis.
func Plain(text string) string {
	if short := Short(text); short != strings.TrimSpace(text) {
		text = Unwrap(short, "").Text
	}
	if !slices.ContainsFunc([]byte(text), func(c byte) bool { return c == '*' || c == '_' || c == '`' }) {
		return text
	}
	return emphasis.ReplaceAllString(strings.ReplaceAll(text, "**", ""), "$1$2$3")
}
