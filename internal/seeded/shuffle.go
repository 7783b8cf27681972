package seeded

import (
	"math/rand/v2"
	"slices"
)

// Shuffle puts the items in a random order.
func Shuffle[T any](r *rand.Rand, items []T) {
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// Shuffled returns a copy of the items in a random order.
func Shuffled[T any](r *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	Shuffle(r, items)
	return items
}
