package stats

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"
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
	top = lo.MapToSlice(lo.CountValues(values), func(value string, count int) ValueCount { return ValueCount{value, count} })
	slices.SortFunc(top, func(a, b ValueCount) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Value, b.Value))
	})
	top = top[:min(max(k, 0), len(top))]
	sum := lo.SumBy(top, func(t ValueCount) int { return t.Count })
	return top, float64(sum) / float64(len(values))
}
