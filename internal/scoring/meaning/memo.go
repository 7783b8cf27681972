package meaning

import (
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A Memo keeps what was read in the texts of one question, so that holding many replies against
// many truths reads each text once. Neither it nor its readers may be used concurrently.
type Memo struct {
	lexicon  *scene.Lexicon
	question string
	normals  map[string]string
	votes    map[string]int
	slots    [slotCount]struct {
		echoes []string // the question's own terms, which a reply in a full sentence repeats
		gists  map[string]Gist
	}
}

// NewMemo returns an empty memo for a question.
func NewMemo(lexicon *scene.Lexicon, question string) *Memo {
	return &Memo{lexicon: lexicon, question: question, normals: map[string]string{}, votes: map[string]int{}}
}

// Reader is [NewReader] for the memo's question.
func (m *Memo) Reader(examples []string) Reader {
	at := elect(examples, func(example string) int {
		return recall(m.votes, example, func(example string) int { return voteOf(m.lexicon, example) })
	})
	kept := &m.slots[at]
	if kept.gists == nil {
		kept.gists = map[string]Gist{}
		if slots[at].echoes {
			for _, t := range slots[at].find(m.lexicon, m.question) {
				kept.echoes = append(kept.echoes, t.value)
			}
		}
	}
	return Reader{Memo: m, examples: examples, slot: slots[at], echoes: kept.echoes, gists: kept.gists}
}

// Normal is [reply.Normalize].
func (m *Memo) Normal(text string) string { return recall(m.normals, text, reply.Normalize) }

func recall[T any](kept map[string]T, text string, read func(string) T) T {
	value, ok := kept[text]
	if !ok {
		value = read(text)
		kept[text] = value
	}
	return value
}
