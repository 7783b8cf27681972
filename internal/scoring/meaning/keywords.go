package meaning

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
)

var functionWords = english.NewSet(`is are was were be it its they them there that this these those of to in on at with
	i can see appears seems looks like called object thing color colour colored`)

// Keywords returns the words of a reply that answer the question: its gist where it names what was
// asked for, and otherwise its words that are neither the question's nor function words.
func (r Reader) Keywords(said string) string {
	said = reply.Short(said)
	asked := strings.Fields(canonical(r.lexicon, r.question))
	all := strings.Fields(canonical(r.lexicon, said))
	own := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return functionWords[word] || slices.Contains(asked, word) })
	fresh := slices.ContainsFunc(r.slot.find(r.lexicon, said), func(t term) bool { return !t.denied && !slices.Contains(r.echoes, t.value) })
	if fresh || len(own) == 0 {
		return strings.Join(r.Read(said), " ")
	}
	return strings.Join(own, " ")
}
