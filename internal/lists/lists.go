// Package lists holds the operations on slices that the standard library lacks.
package lists

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Map returns what f makes of each item. The result is never nil.
func Map[A, B any](items []A, f func(A) B) []B {
	made := make([]B, len(items))
	for i, item := range items {
		made[i] = f(item)
	}
	return made
}

// Filter returns the items to keep in a new list, which is nil if there are none.
func Filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// AddNew appends the items that the list lacks. It is for short lists.
func AddNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Distinct returns each item once, in ascending order.
func Distinct[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

// AnyPair reports whether some item of the first list matches some item of the second.
func AnyPair[T any](as, bs []T, match func(a, b T) bool) bool {
	return slices.ContainsFunc(as, func(a T) bool {
		return slices.ContainsFunc(bs, func(b T) bool { return match(a, b) })
	})
}

// Outline reads the form that the embedded word tables have. It yields each line that starts at the margin,
// with the tab-indented lines below it. Empty lines and comments, which start with "#", are passed over.
func Outline(text string) iter.Seq2[string, []string] {
	return func(yield func(heading string, items []string) bool) {
		lines := Filter(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) != "" && line[0] != '#' })
		for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
			for end < len(lines) && lines[end][0] == '\t' {
				end++
			}
			if !yield(strings.TrimSpace(lines[start]), Map(lines[start+1:end], strings.TrimSpace)) {
				return
			}
		}
	}
}

// Spaced returns n of the items, evenly spaced from the first to the last as by NumPy's
// linspace(0, len-1, n, dtype=int). If n is not positive, or there are no more than n, it returns them all.
func Spaced[T any](items []T, n int) []T {
	if n <= 0 || n >= len(items) {
		return items
	}
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[i*(len(items)-1)/max(n-1, 1)]
	}
	return chosen
}
