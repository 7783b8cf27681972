package bias

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

var possessives = strings.NewReplacer("'s", "", "’s", "")

// words splits text into lower-case runs of letters and digits, and drops the possessive 's.
func words(text string) []string {
	text = possessives.Replace(strings.ToLower(text))
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var (
	// cues are the words with which a question names its attribute.
	cues = english.NewSet(`color colors colour colours colored coloured shape shapes shaped size sizes sized big large tall small wide long high
		short thick deep height length width depth shade hue tone form`)
	// openers come before the noun phrase of a question's subject.
	openers = english.NewSet("what which how is are was were does do did has have the a an of")
	// closers end it: what follows locates the subject by other objects.
	closers = english.NewSet(`is are was were has have does that which what where with without of in on at to by near next nearest
		close closest closer farthest furthest beside besides between behind under underneath beneath below above over atop
		across against along alongside around opposite from inside outside facing surrounding adjacent located placed
		sitting sits hanging hangs standing stands lying lies mounted attached`)
)

// subjectPhrases returns the noun phrases that may name what a question asks about: the one after
// the attribute ("What color is THE LAMP by the bed?"), then the one that opens the question
// ("THE LAMP by the bed is what color?").
func subjectPhrases(question []string) [][]string {
	phrase := func(rest []string) []string {
		for len(rest) > 0 && (openers[rest[0]] || cues[rest[0]]) {
			rest = rest[1:]
		}
		if end := slices.IndexFunc(rest, func(w string) bool { return closers[w] }); end >= 0 {
			return rest[:end]
		}
		return rest
	}
	asks := max(0, slices.IndexFunc(question, func(w string) bool { return w == "what" || w == "which" || w == "how" }))
	cue := slices.IndexFunc(question[asks:], func(w string) bool { return cues[w] })
	return [][]string{phrase(question[asks+cue+1:]), phrase(question)}
}

// nameKey spells a class's name so that "trash cans", "trash can" and "trashcan" agree.
func nameKey(name []string) string {
	return strings.ReplaceAll(english.Singular(strings.Join(name, " ")), " ", "")
}

// names finds labels by their [nameKey]. Of labels that share one, it keeps the shortest.
type names map[string]string

func (n names) add(labels ...string) {
	for _, label := range labels {
		key := nameKey(words(label))
		earlier, seen := n[key]
		if key != "" && (!seen || len(label) < len(earlier) || len(label) == len(earlier) && label < earlier) {
			n[key] = label
		}
	}
}

// longestName is the most words in the name of a class.
const longestName = 12

// subject returns the label of the object that a question asks about. That is the last class named
// in its subject phrase, by its longest name: "office chair" in "the black office chair". Failing
// that, it is the label of the question's annotated objects, if they share one.
func subject(question string, annotated []string, known names) (label string, ok bool) {
	own := names{}
	own.add(annotated...)
	for _, phrase := range subjectPhrases(words(question)) {
		for end := len(phrase); end > 0; end-- {
			for start := max(0, end-longestName); start < end; start++ {
				key := nameKey(phrase[start:end])
				for _, n := range []names{own, known} {
					if label, found := n[key]; found {
						return label, true
					}
				}
			}
		}
	}
	if len(own) != 1 {
		return "", false
	}
	return slices.Collect(maps.Values(own))[0], true
}
