package meteor

import (
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// A word is what the stages know about one spelling. A Scorer has one word for each spelling, so
// equal words are equal pointers.
type word struct {
	node     uint32 // in the lexicon; 0 if it is not there
	entry    *entry // of that node
	function int    // 1 for a function word, 0 for a content word
	stem     string
	synsets  []uint32 // sorted; its own and those of its base forms
}

// A sentence is a normalised text and the phrases of it that the paraphrase table has.
type sentence struct {
	words   []*word
	phrases []phrase // by start, then by length
}

type phrase struct {
	span
	*entry
}

// read fills into with the text's words and phrases.
func (s *Scorer) read(into *sentence, text string) {
	into.words, into.phrases = into.words[:0], into.phrases[:0]
	for _, spelling := range normalize(text, s.lexicon.prefixes) {
		into.words = append(into.words, s.word(spelling))
	}
	for start, w := range into.words {
		for e, end := w.entry, start+1; e != nil; end++ {
			into.phrases = append(into.phrases, phrase{span{int32(start), int32(end)}, e})
			if end == len(into.words) {
				break
			}
			e = s.lexicon.entry(e.child(into.words[end].node))
		}
	}
}

func (s *Scorer) word(spelling string) *word {
	if w, ok := s.words.Load(spelling); ok {
		return w.(*word)
	}
	spelling = strings.Clone(spelling)
	env := snowballstem.NewEnv(spelling)
	english.Stem(env)
	w := &word{node: s.lexicon.find(spelling), stem: env.Current(), synsets: s.lexicon.synsetsOf(spelling)}
	w.entry = s.lexicon.entry(w.node)
	if s.lexicon.function[spelling] {
		w.function = 1
	}
	stored, _ := s.words.LoadOrStore(spelling, w)
	return stored.(*word)
}

// detachments are WordNet's rules for the base forms of nouns, verbs and adjectives (morphy(7WN)).
var detachments = []struct{ suffix, ending string }{
	{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"},
	{"es", "e"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""},
	{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"},
}

// synsetsOf returns the synonym sets of a word and of its base forms: those that the list of
// irregular forms gives, else the first that a rule gives and WordNet has.
func (l *lexicon) synsetsOf(spelling string) []uint32 {
	node := l.find(spelling)
	sets := l.synsets.at(node).appendTo(nil)
	bases := l.bases.at(node).appendTo(nil)
	if len(bases) == 0 && len(spelling) > 2 && !strings.HasSuffix(spelling, "ss") {
		for _, d := range detachments {
			if root, ok := strings.CutSuffix(spelling, d.suffix); ok {
				if base := l.find(root + d.ending); l.synsets.at(base).len() > 0 {
					bases = append(bases, base)
					break
				}
			}
		}
	}
	for _, base := range bases {
		sets = l.synsets.at(base).appendTo(sets)
	}
	slices.Sort(sets)
	return sets
}

// sharesSynset reports whether two words have a synonym set in common.
func (w *word) sharesSynset(other *word) bool {
	for a, b := w.synsets, other.synsets; len(a) > 0 && len(b) > 0; {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			return true
		}
	}
	return false
}
