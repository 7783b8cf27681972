package distractors

import (
	"cmp"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// Drawn holds a question's options in the order to show them, or why it has none.
type Drawn struct {
	Options []string
	Err     error
}

// rounds is how often the weights are adjusted.
const rounds = 12

type option struct{ kind, text string }

// Draw gives each question k options, with the right one at a uniform position. Wrong options are
// weighted so that, over all the questions, an option is right about once in k times that it is shown.
// Where an answer is too common for that, some of its questions are left out.
func Draw(questions []Question, k int, seed uint64) []Drawn {
	weights := map[option]float64{}
	for _, q := range questions {
		weights[option{q.kind, q.Right}]++
	}
	drawn := make([]Drawn, len(questions))
	for range rounds {
		for i, q := range questions {
			drawn[i] = q.draw(k, weights, seed)
		}
		right, shown := tally(questions, drawn)
		for o, n := range right {
			weights[o] *= math.Sqrt((n*float64(k-1) + 1) / (shown[o] - n + 1))
		}
	}
	thin(questions, drawn, k, seed)
	return drawn
}

func (q Question) draw(k int, weights map[option]float64, seed uint64) Drawn {
	rng := seeded.Rand(seed, "distractors", q.id)
	// Sorting by Exp(1)/weight draws in proportion to the weights, without replacement.
	keys := make(map[string]float64, len(q.wrong))
	for _, text := range q.wrong {
		keys[text] = rng.ExpFloat64() / max(weights[option{q.kind, text}], 0.01)
	}
	options := []string{q.Right}
	for _, text := range slices.SortedStableFunc(slices.Values(q.wrong), func(a, b string) int { return cmp.Compare(keys[a], keys[b]) }) {
		if len(options) < k && !slices.ContainsFunc(options, func(o string) bool { return q.alike(o, text) }) {
			options = append(options, text)
		}
	}
	if len(options) < k {
		return Drawn{Err: ErrTooFew}
	}
	seeded.Shuffle(rng, options)
	return Drawn{Options: options}
}

func tally(questions []Question, drawn []Drawn) (right, shown map[option]float64) {
	right, shown = map[option]float64{}, map[option]float64{}
	for i, q := range questions {
		for _, text := range drawn[i].Options {
			if shown[option{q.kind, text}]++; text == q.Right {
				right[option{q.kind, text}]++
			}
		}
	}
	return right, shown
}

// thin leaves out questions, at random, while their answer is right more often than 1.25/k of the times
// that it is shown. Each option is allowed three more, so that a small set is not emptied.
func thin(questions []Question, drawn []Drawn, k int, seed uint64) {
	right, shown := tally(questions, drawn)
	order := seeded.Rand(seed, "thin").Perm(len(questions))
	for changed := true; changed; {
		changed = false
		for _, i := range order {
			q := questions[i]
			if o := (option{q.kind, q.Right}); drawn[i].Err == nil && right[o] > 1.25*shown[o]/float64(k)+3 {
				right[o]--
				for _, text := range drawn[i].Options {
					shown[option{q.kind, text}]--
				}
				drawn[i], changed = Drawn{Err: ErrCommon}, true
			}
		}
	}
}
