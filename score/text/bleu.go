package text

import "math"

// The positions in BLEU's statistics.
const (
	bleuMatches         = 0        // for each order: clipped matches
	bleuGrams           = maxOrder // for each order: the candidate's n-grams
	bleuReferenceLength = 2 * maxOrder
)

// BLEUStats returns one item's counts for [BLEUScore]. They add up: a corpus is scored by their sum
// over the items, not by a mean of item scores.
//
// An n-gram's matches are clipped by its largest count in any one reference. The reference length is
// the one closest to the candidate's, the shorter on a tie.
func BLEUStats(candidate string, references []string) []float64 {
	stats := make([]float64, bleuReferenceLength+1)
	c := gramsOf(candidate)
	refs := make([]grams, 0, 4)
	closest := 0
	distance := func(length int) int { return max(length-c.words(), c.words()-length) }
	for i, reference := range references {
		refs = append(refs, gramsOf(reference))
		length := refs[i].words()
		if d := distance(length) - distance(closest); i == 0 || d < 0 || d == 0 && length < closest {
			closest = length
		}
	}
	stats[bleuReferenceLength] = float64(closest)
	for n, rest := range c {
		stats[bleuGrams+n] = float64(len(rest))
		for len(rest) > 0 {
			times, most := run(rest), 0
			for i := range refs {
				most = max(most, count(refs[i][n], rest[0]))
			}
			stats[bleuMatches+n] += float64(min(times, most))
			rest = rest[times:]
		}
	}
	return stats
}

// BLEUScore returns BLEU-n for one item's [BLEUStats], or for their sum over a corpus: the geometric
// mean of the first n precisions, times exp(1 − 1/ratio) where the ratio of candidate length to
// reference length is below 1. As in pycocoevalcap, each ratio a/b is smoothed to
// (a + 1e-15)/(b + 1e-9). It is NaN unless n is from 1 to 4.
func BLEUScore(stats []float64, n int) float64 {
	if n < 1 || n > maxOrder {
		return math.NaN()
	}
	smoothed := func(a, b float64) float64 { return (a + 1e-15) / (b + 1e-9) }
	product := 1.0
	for order := range n {
		product *= smoothed(stats[bleuMatches+order], stats[bleuGrams+order])
	}
	score := math.Pow(product, 1/float64(n))
	if ratio := smoothed(stats[bleuGrams], stats[bleuReferenceLength]); ratio < 1 {
		score *= math.Exp(1 - 1/ratio)
	}
	return score
}
