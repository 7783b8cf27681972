package meaning

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
)

// Wavers reports whether a text names several answers of the kind asked for, however they are joined, and not only
// the examples: "yes no", "bed/box" or "2? 3?". It may repeat what the question names, unless that offers a choice.
func (r Reader) Wavers(text string) bool {
	words := strings.Fields(reply.Normalize(text))
	if slices.Contains(words, "yes") && slices.Contains(words, "no") {
		return true
	}
	named := r.named(text)
	if !strings.Contains(r.question, " or ") {
		named = lo.Without(named, r.named(r.question)...)
	}
	return len(named) > 1 && !r.among(named, r.examples)
}

// named returns the different values that a text names and does not deny.
func (r Reader) named(text string) (values []string) {
	if r.slot.classes { // whose find takes nouns in a row for one name
		for _, m := range r.lexicon.Find(text) {
			if !denies(strings.Fields(reply.Normalize(text[max(m.Start-denialReach, 0):m.Start]))) {
				values = append(values, m.Class)
			}
		}
		return lo.Uniq(values)
	}
	return lo.Uniq(lo.FilterMap(r.slot.find(r.lexicon, text), func(t term, _ int) (string, bool) { return t.value, !t.denied }))
}

// denialReach is how many bytes before a class may deny it.
const denialReach = 16
