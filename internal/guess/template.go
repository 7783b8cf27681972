package guess

import (
	"slices"
	"strings"

	"github.com/samber/lo"
)

// A template is what like questions share, and its fillers are the runs of words in which one differs.
type template struct {
	opening string // the form of answer and the first two words
	frame   string // the opening, and the shared words
	fillers []string
}

// findTemplates sets the template of each prompt. It reads no answer, and needs no list of words: among the
// prompts with one opening, a word is of the frame if most of them have it. A second pass over each frame
// finds the rest of a template whose opening a commoner one shares.
func findTemplates(prompts []*query) {
	const passes = 2
	words := map[*query][]string{}
	for _, q := range prompts {
		words[q] = strings.Fields(q.spaced)
		q.opening = q.scale + "\n" + strings.Join(words[q][:min(2, len(words[q]))], " ")
		q.frame = q.opening
	}
	for range passes {
		for _, like := range lo.GroupBy(prompts, func(q *query) string { return q.frame }) {
			having := map[string]int{}
			for _, q := range like {
				for _, word := range lo.Uniq(words[q]) {
					having[word]++
				}
			}
			for _, q := range like {
				q.split(words[q], func(word string) bool { return 2*having[word] > len(like) })
			}
		}
	}
}

func (t *template) split(words []string, shared func(string) bool) {
	frame := []string{t.opening}
	t.fillers = nil
	for len(words) > 0 {
		n := slices.IndexFunc(words, shared)
		if n < 0 {
			n = len(words)
		}
		if n == 0 {
			frame, n = append(frame, words[0]), 1
		} else {
			t.fillers = append(t.fillers, strings.Join(words[:n], " "))
		}
		words = words[n:]
	}
	t.frame = strings.Join(lo.Uniq(frame), " ")
}
