// Package seeded gives each piece of work its own random numbers, so that what it draws depends
// neither on the order of the work, nor on what else is in the file, nor on the number of cores.
package seeded

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
)

// Rand returns the generator for a seed and the names of a piece of work.
func Rand(seed uint64, names ...string) *rand.Rand {
	sum := sha256.Sum256(append(binary.LittleEndian.AppendUint64(nil, seed), strings.Join(names, "\x00")...))
	return rand.New(rand.NewPCG(binary.LittleEndian.Uint64(sum[:8]), binary.LittleEndian.Uint64(sum[8:])))
}

// Pick draws one of the items, which must not be empty.
func Pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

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
