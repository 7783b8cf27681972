package reply

import "strings"

var (
	labels  = [...]string{"assistant", "answer", "final answer", "short answer", "correct answer"}
	leadIns = [...]string{"the answer is", "the final answer is", "the correct answer is", "my answer is"}
)

// Short returns a free-text answer without chat markers, a \boxed{} around it, or an explicit
// lead-in such as "Answer:" or "The answer is". It does not shorten a sentence in any other way.
func Short(text string) string {
	if strings.ContainsAny(text, "<[:") {
		text, _, _ = ownTurn(text, "")
	}
	text = strings.TrimSpace(text)
	if inner, ok := boxed(text); ok {
		return inner
	}
	for {
		rest, ok := cutLeadIn(text)
		if !ok {
			return text
		}
		text = rest
	}
}

// cutLeadIn removes one label or lead-in from the start of s.
func cutLeadIn(s string) (string, bool) {
	s = strings.TrimLeft(s, "*# ")
	for _, label := range labels {
		if rest, ok := cutFold(s, label); ok {
			if rest, ok = strings.CutPrefix(strings.TrimLeft(rest, "* "), ":"); ok {
				return strings.Trim(rest, "* \t\r\n"), true
			}
		}
	}
	for _, lead := range leadIns {
		if rest, ok := cutFold(s, lead); ok && rest != "" && strings.IndexByte(":* \t\r\n", rest[0]) >= 0 {
			return strings.Trim(rest, ":* \t\r\n"), true
		}
	}
	return "", false
}

func cutFold(s, prefix string) (string, bool) {
	if len(s) < len(prefix) || !strings.EqualFold(s[:len(prefix)], prefix) {
		return s, false
	}
	return s[len(prefix):], true
}

// boxed returns the content of the last \boxed{}, without LaTeX's text commands.
func boxed(s string) (string, bool) {
	const open = `\boxed{`
	i := strings.LastIndex(s, open)
	if i < 0 {
		return "", false
	}
	inner, ok := braced(s[i+len(open):])
	for _, command := range [...]string{`\text{`, `\textbf{`, `\mathrm{`, `\mathbf{`} {
		if before, after, found := strings.Cut(inner, command); found {
			if arg, closed := braced(after); closed {
				inner = before + arg + after[len(arg)+1:]
			}
		}
	}
	inner = strings.TrimSpace(inner)
	return inner, ok && inner != ""
}

// braced returns s up to the brace that closes one opened just before s.
func braced(s string) (string, bool) {
	depth := 1
	for i := range len(s) {
		switch s[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return s[:i], true
			}
		}
	}
	return "", false
}
