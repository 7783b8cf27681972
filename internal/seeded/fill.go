package seeded

import "math/rand/v2"

// Fill draws exactly n of the items, which must not be empty. None is drawn again before all have
// been drawn.
func Fill[T any](r *rand.Rand, items []T, n int) []T {
	drawn := make([]T, 0, n)
	for len(drawn) < n {
		for _, i := range r.Perm(len(items))[:min(len(items), n-len(drawn))] {
			drawn = append(drawn, items[i])
		}
	}
	return drawn
}
