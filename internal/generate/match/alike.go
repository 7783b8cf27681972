package match

import (
	"cmp"
	"slices"
)

// A Setting is a scan's room and context.
type Setting struct {
	Room string
	Context
}

// partners is how many others each case is weighed against. It keeps the search linear.
const partners = 64

// Alike returns the pairs of one question's cases that are of two rooms, no more than most apart by [Distance],
// and whose answers differ. The most alike come first. It sorts the cases by type of room, and
// otherwise leaves their order to break ties.
func Alike[T any](cases []T, setting func(T) *Setting, most float64, differ func(a, b T) bool) [][2]T {
	type candidate struct {
		pair     [2]T
		distance float64
	}
	var found []candidate
	slices.SortStableFunc(cases, func(a, b T) int { return cmp.Compare(setting(a).Type, setting(b).Type) })
	for i, a := range cases {
		x := setting(a)
		for _, b := range cases[i+1 : min(len(cases), i+1+partners)] {
			y := setting(b)
			if x.Type != y.Type {
				break
			}
			if x.Room != y.Room && differ(a, b) {
				if d := Distance(x.Context, y.Context); d <= most {
					found = append(found, candidate{[2]T{a, b}, d})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	pairs := make([][2]T, len(found))
	for i, c := range found {
		pairs[i] = c.pair
	}
	return pairs
}
