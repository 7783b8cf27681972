package reply

import "strings"

// Version numbers the reader in signatures. It goes up with any change that reads some reply differently.
const Version = 2

// Wrappers is a set of the kinds of thing that stand around an answer.
type Wrappers uint8

// The kinds of wrapper.
const (
	Thinking    Wrappers = 1 << iota
	ChatMarkers          // special tokens, speakers' names and an echoed prompt
	RunOn                // a further turn or question that the model invented
	AnswerTags
	JSON
	Box
	Markup // Markdown and LaTeX
	FullWidth
)

// Names returns the names of the kinds in the set.
func (w Wrappers) Names() []string {
	var names []string
	for i, name := range [...]string{"thinking", "chat-markers", "run-on", "answer-tags", "json", "box", "markup", "full-width"} {
		if w&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Unwrapped is a reply without its wrappers.
type Unwrapped struct {
	Text       string
	Removed    Wrappers
	Unfinished bool // it ends while still thinking, and so has no text
}

// maxLayers is the deepest nesting that is unwrapped.
const maxLayers = 24

// Unwrap returns the model's own final words: without thinking, chat markers, answer tags, JSON, boxes and
// Markdown, in any nesting, and without any turn that it went on to invent. The question, which may be empty,
// tells an echo from an invention. A reply with no wrapper comes back byte for byte.
func Unwrap(reply, question string) Unwrapped {
	if isPlain(reply) {
		return Unwrapped{Text: reply}
	}
	u := Unwrapped{Text: strings.TrimSpace(reply)}
	question = strings.TrimSpace(question)
	for range maxLayers {
		// What encloses the whole goes first, and what is only a part last: thinking may hold a box.
		peeled := u.peel(FullWidth, narrow) || u.peel(JSON, wholeJSON) || u.peelTurn(question) ||
			u.peel(Markup, outsideMarkup) || u.peel(AnswerTags, insideAnswerTags) || u.peel(JSON, embeddedJSON) ||
			u.peel(Box, insideBox) || u.peel(Markup, withoutTextCommands)
		if !peeled {
			break
		}
	}
	if u.Removed == 0 {
		u.Text = reply
	}
	return u
}

// Final is the part of [Unwrap] that needs no question and leaves formatting alone: the model's own turn,
// outside its thinking and inside its answer tags. Thinking that is never closed makes the reply truncated.
func Final(reply string) (text string, truncated bool) {
	if isPlain(reply) {
		return reply, false
	}
	u := Unwrapped{Text: strings.TrimSpace(reply)}
	u.peel(FullWidth, narrow)
	u.peelTurn("")
	if u.peel(AnswerTags, insideAnswerTags); u.Removed == 0 {
		return reply, false
	}
	return u.Text, u.Unfinished
}

// isPlain is the fast path: one line of ASCII words and the punctuation of a sentence.
func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; !isASCIILetter(c) && (c < '0' || c > '9') && c != ' ' && c != '.' && c != ',' && c != '\'' {
			return false
		}
	}
	kind, _ := gluedChannel(strings.TrimLeft(s, " "))
	return kind == noMark && !strings.Contains(s, gluedFinal)
}

// peel removes a wrapper, and reports whether it was there.
func (u *Unwrapped) peel(kind Wrappers, remove func(string) string) bool {
	inner := remove(u.Text)
	if inner == u.Text {
		return false
	}
	u.Text, u.Removed = strings.TrimSpace(inner), u.Removed|kind
	return true
}

// peelTurn removes all that is not the model's answer to this question.
func (u *Unwrapped) peelTurn(question string) bool {
	said, found, unfinished := ownTurn(u.Text, question)
	if unfinished {
		said, u.Unfinished = "", true
	}
	marked := u.peel(found, func(string) string { return said })
	ranOn := u.peel(RunOn, func(s string) string { return beforeNextQuestion(s, question) })
	return u.peel(ChatMarkers, func(s string) string { return afterRestatement(s, question) }) || marked || ranOn
}
