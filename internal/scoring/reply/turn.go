package reply

import (
	"slices"
	"strings"
)

// A piece of a reply is a mark, or the text between two.
type piece struct {
	kind    markKind
	text    string
	written bool // a speaker's name in plain words, which thinking may quote
}

// systemOpenings begin the system prompts that come back when a loop decodes the prompt with the reply.
var systemOpenings = [...]string{"a chat between a", "below is an instruction", "you are a helpful", "you are an ai"}

// splitAtMarks cuts a reply at its marks. A JSON object or a box is text, whatever it holds.
func splitAtMarks(text string) []piece {
	lower := lowerASCII(text)
	var pieces []piece
	kind, from := gluedChannel(text)
	if kind != noMark {
		pieces = append(pieces, piece{kind: kind})
	} else if slices.ContainsFunc(systemOpenings[:], func(s string) bool { return strings.HasPrefix(lower, s) }) && strings.Contains(text, ":") {
		pieces = append(pieces, piece{kind: otherSpeaks, written: true})
	}
	containers := maxContainers
	for i := from; i < len(text); {
		if containers > 0 && opensContainer(text[i:]) {
			containers--
			i += max(1, containerLength(text[i:]))
			continue
		}
		kind, n := markAt(lower[i:])
		written := n == 0
		if written && (i == from || !isASCIILetter(text[i-1])) {
			kind, n = speakerAt(text[from:], lower[from:], i-from)
		}
		if kind != noMark {
			pieces = append(pieces, piece{text: text[from:i]}, piece{kind, text[i : i+n], written})
			from = i + n
		}
		i += max(1, n)
	}
	return append(pieces, piece{text: text[from:]})
}

func isASCIILetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

var speakers = [...]struct {
	name string
	kind markKind
	bare bool // it may stand alone on a line, as it does once special tokens are dropped
}{
	{"user", otherSpeaks, true}, {"system", otherSpeaks, true}, {"human", otherSpeaks, false},
	{"assistant", modelSpeaks, true}, {"model", modelSpeaks, true},
	{"### instruction", otherSpeaks, false}, {"### response", modelSpeaks, false},
}

// speakerAt reads a speaker's name at text[i:]: "USER:" anywhere, "User:" where a sentence starts, or a line "user".
func speakerAt(text, lower string, i int) (markKind, int) {
	for _, s := range speakers {
		if lower[i] != s.name[0] || !strings.HasPrefix(lower[i:], s.name) {
			continue
		}
		n := len(s.name)
		name, rest := text[i:i+n], text[i+n:]
		switch {
		case s.bare && name == s.name && strings.HasPrefix(rest, "\n") && (i == 0 || text[i-1] == '\n'):
			return s.kind, n + 1
		case s.name == "model" || s.name == "system" && i > 0: // "Model: X200" and "System: split" describe things
		case strings.HasPrefix(rest, ":") && (name == strings.ToUpper(name) || startsSentence(text[:i])):
			return s.kind, n + 1
		}
	}
	return noMark, 0
}

// startsSentence reports whether a sentence would start after before. An item of a list does not count.
func startsSentence(before string) bool {
	before = strings.TrimRight(strings.TrimRight(before, "*#"), " \t#")
	if before == "" {
		return true
	}
	if number := strings.TrimRight(before[:len(before)-1], "0123456789"); len(number) < len(before)-1 && strings.HasSuffix(number, "\n") {
		return strings.HasSuffix(before, "\n")
	}
	return strings.IndexByte("\n.!?>}", before[len(before)-1]) >= 0
}

// A turn is what the model says, as it is gathered from the pieces.
type turn struct {
	said     strings.Builder
	earlier  string // what it said before its last thought
	thinking bool
	thought  bool
}

func (t *turn) text() string {
	if hasWord(t.said.String()) || t.earlier == "" {
		return t.said.String()
	}
	return t.earlier
}

func hasWord(s string) bool { return strings.ContainsFunc(s, isWordRune) }

// ownTurn returns what the model said in its own turn, outside its thinking, and the wrappers that it found.
func ownTurn(text, question string) (said string, found Wrappers, unfinished bool) {
	pieces := splitAtMarks(text)
	if len(pieces) == 1 {
		return text, 0, false
	}
	if own := afterEcho(pieces, question); len(own) < len(pieces) {
		pieces, found = own, ChatMarkers
	}
	var t turn
	quoted := openedInPrompt(pieces)
	for i, p := range pieces {
		switch {
		case p.kind == opensThought:
			t.thinking, found = true, found|Thinking
		case p.kind == endsThought:
			if t.thinking || t.thought {
				t.earlier = t.text()
			}
			t.said.Reset()
			t.thinking, t.thought, found = false, true, found|Thinking
		case t.thinking:
		case p.kind == noMark || p.written && i < quoted:
			t.said.WriteString(p.text)
		case p.kind == padding || !hasWord(t.text()) && p.kind != otherSpeaks:
			found |= ChatMarkers
		case p.kind == modelSpeaks && (!p.written || strings.HasSuffix(strings.TrimSpace(t.text()), "?")) && !t.thought:
			t, found = turn{}, found|ChatMarkers // the prompt came first, without a mark of its own
		case slices.ContainsFunc(pieces[i+1:], func(p piece) bool { return p.kind == noMark && hasWord(p.text) }):
			return strings.TrimRight(t.text(), "# "), found | RunOn, false
		default:
			return t.text(), found | ChatMarkers, false
		}
	}
	return t.text(), found, t.thinking
}

// openedInPrompt returns the position of the mark that ends a thought which the prompt opened, or else -1.
func openedInPrompt(pieces []piece) int {
	i := slices.IndexFunc(pieces, func(p piece) bool { return p.kind != noMark && p.kind != padding && !p.written })
	if i >= 0 && pieces[i].kind != endsThought {
		return -1
	}
	return i
}

// afterEcho drops a prompt that came back with the reply. The model's turn is the first after the question or,
// where that is not to be found, the last.
func afterEcho(pieces []piece, question string) []piece {
	first := slices.IndexFunc(pieces, func(p piece) bool { return p.kind != padding && (p.kind != noMark || hasWord(p.text)) })
	if first < 0 || pieces[first].kind != otherSpeaks {
		return pieces
	}
	own, asked, listening := pieces, false, true
	for i, p := range pieces {
		switch {
		case p.kind == otherSpeaks:
			listening = true
		case p.kind == modelSpeaks && listening && asked:
			return pieces[i+1:]
		case p.kind == modelSpeaks && listening:
			own, listening = pieces[i+1:], false
		case listening && question != "" && strings.Contains(p.text, question):
			asked = true
		}
	}
	if len(own) == len(pieces) && pieces[first].written { // no transcript after all
		return pieces[first+1:]
	}
	return own
}
