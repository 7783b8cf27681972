package stats

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// ValueCount is a value and the number of times it occurs.
type ValueCount struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}

// TopK returns the k most common values, ties in alphabetical order, and the Top-K ratio: the sum
// of their counts over len(values). The ratio is 1 whenever there are at most k values, so it says
// little about a small sample. It is NaN for no values.
func TopK(values []string, k int) (top []ValueCount, ratio float64) {
	if len(values) == 0 {
		return nil, math.NaN()
	}
	counts := map[string]int{}
	for _, value := range values {
		counts[value]++
	}
	for value, count := range counts {
		top = append(top, ValueCount{value, count})
	}
	slices.SortFunc(top, func(a, b ValueCount) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Value, b.Value))
	})
	top = top[:min(max(k, 0), len(top))]
	sum := 0
	for _, t := range top {
		sum += t.Count
	}
	return top, float64(sum) / float64(len(values))
}
