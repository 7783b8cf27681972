// Package vectors ranks words by how near they are in meaning, so that a false name or attribute
// can be a near miss.
package vectors

import (
	"cmp"
	"math"
	"slices"
)

// Source ranks words. It is safe for concurrent use.
type Source interface {
	// Nearest returns the distinct words of among, without word itself, nearest first. Ties go by the
	// alphabet, and words that the source does not know come last.
	Nearest(word string, among []string) ([]string, error)
}

// unknown is below every cosine.
const unknown = -2

// rank orders the words by falling likeness.
func rank(word string, among []string, likeness func(other string) float64) []string {
	type scored struct {
		word     string
		likeness float64
	}
	list := make([]scored, 0, len(among))
	for _, other := range among {
		if other != word {
			// Rounded, so that the order does not hang on how a processor adds up.
			list = append(list, scored{other, math.Round(likeness(other) * 1e6)})
		}
	}
	slices.SortFunc(list, func(a, b scored) int {
		if a.likeness != b.likeness {
			return cmp.Compare(b.likeness, a.likeness)
		}
		return cmp.Compare(a.word, b.word)
	})
	words := make([]string, len(list))
	for i := range list {
		words[i] = list[i].word
	}
	return slices.Compact(words)
}
