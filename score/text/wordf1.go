package text

import (
	"slices"
	"strings"
)

// WordF1 returns the best F1 over the references, from 0 to 1: twice the words that the two texts
// share, counted with repeats, over the words in both. An empty candidate scores 0.
func WordF1(candidate string, references []string) float64 {
	words := strings.Fields(candidate)
	slices.Sort(words)
	best := 0.0
	for _, reference := range references {
		theirs := strings.Fields(reference)
		slices.Sort(theirs)
		shared := 0
		for rest := words; len(rest) > 0; rest = rest[run(rest):] {
			shared += min(run(rest), count(theirs, rest[0]))
		}
		if shared > 0 {
			best = max(best, 2*float64(shared)/float64(len(words)+len(theirs)))
		}
	}
	return best
}
