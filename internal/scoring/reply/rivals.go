package reply

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

// A Term is a possible answer that a text names, from one byte up to another.
type Term struct {
	Start, End  int
	Kind, Value string // only terms of one kind are rivals
	Exclusive   bool   // no two of its kind hold at once, as two counts cannot and two colours can
}

var (
	// adders put one answer beside another, and doubters in its place.
	adders   = english.NewSet("a an the and both also as well")
	doubters = english.NewSet("or nor vs versus either maybe perhaps possibly probably otherwise else alternatively could might may")
	// asserters join two answers only beside a doubter: "yes, but it could be no".
	asserters = english.NewSet("but it its is be i think")
	deniers   = phrases{"not", "isnt", "arent", "never", "than", "instead of"}
)

// A join is what stands between two terms.
type join int

const (
	apart    join = iota // words or signs that say something of their own
	added                // "black and white", "2, 3"
	doubted              // "bed or box", "bed/box", "bed (box)"
	followed             // "bed. box", "2? 3?"
)

// joinOf classifies a gap. With open, it reads only as far as the first mark, to see whether a term ends its phrase.
func joinOf(gap string, open bool) join {
	j, doubts, asserts := added, false, false
scan:
	for i := 0; i < len(gap); {
		word, r, size := nextWord(gap, i)
		switch i += size; {
		case word == "if" && strings.HasPrefix(gap[i:], " not"):
			doubts, i = true, i+len(" not")
		case word == "but" && strings.HasPrefix(gap[i:], " also"):
		case doubters[word]:
			doubts = true
		case asserters[word]:
			asserts = true
		case adders[word] || strings.ContainsRune(" \t\r*_`\"'“”•", r):
		case word != "" || !strings.ContainsRune(".!?\n/|;()[]{}-–—,&+\\", r):
			return apart
		case open:
			break scan
		case strings.ContainsRune(".!?\n", r):
			j = followed
		case r != ',' && r != '&' && r != '+' && gap != "-":
			j = max(j, doubted)
		}
	}
	if asserts && !doubts {
		return apart
	}
	if doubts {
		return doubted
	}
	return j
}

// opensSentence reports whether the sentence that a text ends with has said nothing yet, but perhaps "the answer is".
func opensSentence(before string) bool {
	words := strings.Fields(Normalize(before[strings.LastIndexAny(before, ".!?\n")+1:]))
	return !slices.ContainsFunc(words, func(w string) bool {
		return !adders[w] && !doubters[w] && !asserters[w] && w != "answer" && w != "final"
	})
}

// denied reports whether the clause that a text ends with denies what comes next.
func denied(before string) bool {
	clause := before[strings.LastIndexAny(before, ".!?\n,;:(")+1:]
	words := strings.Fields(Normalize(clause))
	for i, word := range slices.Backward(words) {
		if word == "but" || word == "and" {
			words = words[i:]
			break
		}
	}
	return deniers.within(words)
}

// Rivalled is the one rule for hedges, in every form of answer. It reports whether a text names the chosen terms only in
// runs of different answers with nothing said between them: "no or yes", "bed/box", "2? 3?". The terms are in order.
// A run ends where a new sentence picks one of its terms, as in "Left or right? Left.", or follows one that says more.
func Rivalled(text string, terms []Term, chosen func(Term) bool) bool {
	if len(terms) < 2 {
		return false
	}
	found := false
	for from, to := 0, 0; from < len(terms); from = to {
		rivals, before := false, text[max(0, terms[from].Start-leadReach):terms[from].Start]
		for to = from + 1; to < len(terms); to++ {
			last, t, end := terms[to-1], terms[to], len(text)
			if to+1 < len(terms) && terms[to+1].Kind == t.Kind {
				end = terms[to+1].Start
			}
			j := joinOf(text[last.End:t.Start], false)
			if j == apart || t.Kind != last.Kind || joinOf(text[t.End:end], true) == apart ||
				to == from+1 && denied(before) {
				break
			}
			if j == followed && (!opensSentence(before) || slices.ContainsFunc(terms[max(from, to-maxRun):to], func(o Term) bool { return o.Value == t.Value })) {
				break
			}
			rivals = rivals || t.Value != last.Value && (j > added || t.Exclusive && last.Exclusive)
		}
		if slices.ContainsFunc(terms[from:to], chosen) {
			if found = true; !rivals {
				return false
			}
		}
	}
	return found
}

const (
	leadReach = 32 // how many bytes before a run may deny or introduce it
	maxRun    = 26 // how many terms back a pick may reach, which keeps the work linear
)

// Verdicts returns each yes and no of a text, except the "no" of "wait, no", which only retracts.
func Verdicts(text string) (terms []Term) {
	previous := ""
	for i := 0; i < len(text); {
		word, _, size := nextWord(text, i)
		if v := polarity(word); v != "" && (previous != "wait" || v != "no") {
			terms = append(terms, Term{i, i + size, "verdict", v, true})
		}
		if i += size; word != "" {
			previous = word
		}
	}
	return terms
}

// Amounts returns the numbers of a text, each with the word after it as its kind: "2 m" and "200 cm" are no rivals.
// It leaves out the numbers of steps, and those of several words.
func Amounts(text string) (terms []Term) {
	for i := 0; i < len(text); {
		word, _, size := nextWord(text, i)
		t := Term{Start: i, End: i + size, Kind: "#", Exclusive: true}
		if i += size; word == "" {
			continue
		}
		if v, ok := inDigits(word); ok {
			t.Value = formatNumber(v)
		} else if n, ok := english.ParseNumber(word); ok {
			t.Value = strconv.Itoa(n)
		} else {
			continue
		}
		rest := text[i:]
		if (t.Start == 0 && strings.Contains(rest, "\n") || t.Start > 0 && text[t.Start-1] == '\n') && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) {
			continue
		}
		if len(rest) > 1 && rest[0] == ' ' && isASCIILetter(rest[1]) {
			if next, _, size := nextWord(rest, 1); !adders[next] && !doubters[next] {
				i += 1 + size
				t.Kind, t.End = "#"+english.Singular(next), i
			}
		}
		terms = append(terms, t)
	}
	return terms
}

// terms returns the places where a text names an option, by its capital letter, its text or both.
func (o *options) terms(text string) (terms []Term) {
	for i := 0; i < len(text); {
		word, _, size := nextWord(text, i)
		index, n := o.spelledAt(text[i:])
		if n == 0 && size == 1 && word != "" && text[i] >= 'A' && int(text[i]-'A') < len(o.texts) {
			rest := strings.TrimLeft(text[i+1:], ".):* ")
			index, n = int(text[i]-'A'), len(text)-i-len(rest)
			if same, more := o.spelledAt(rest); same == index {
				n += more
			}
		}
		if n > 0 {
			terms, size = append(terms, Term{i, i + n, "option", strconv.Itoa(index), true}), n
		}
		i += size
	}
	return terms
}

// spelledAt returns the longest option that s starts with, and its length.
func (o *options) spelledAt(s string) (index, n int) {
	index = -1
	for i, t := range o.texts {
		if rest, ok := cutFold(s, t); ok && len(t) > n && (rest == "" || !isWordRune(rune(rest[0]))) {
			index, n = i, len(t)
		}
	}
	return index, n
}

// rivalled reports whether a text names an option only beside others. Options that are letters, or that
// differ only in case, cannot be told apart in this way.
func (o *options) rivalled(text string, index int) bool {
	for i, t := range o.texts {
		if bareLetter(t) || i != index && strings.EqualFold(t, o.texts[index]) {
			return false
		}
	}
	return Rivalled(text, o.terms(text), func(t Term) bool { return t.Value == strconv.Itoa(index) })
}
