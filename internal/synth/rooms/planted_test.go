package rooms

import (
	"math"
	"slices"
	"testing"
)

func TestPlantedRatesAreRecovered(t *testing.T) {
	rooms := Generate(7, 1500)
	for _, b := range Planted() {
		var hits, n float64
		for _, r := range rooms {
			counts, hit := observe(b, r)
			if counts {
				n++
			}
			if counts && hit {
				hits++
			}
		}
		p := b.Probability
		if n < 100 || math.Abs(hits/n-p) > 3.5*math.Sqrt(p*(1-p)/n) {
			t.Errorf("%s: %v of %v, planted %v", b.Description, hits, n, p)
		}
	}
}

// observe reports whether a room is in the denominator of a bias, and whether in its numerator.
func observe(b Bias, r Room) (counts, hit bool) {
	find := func(label string) int {
		return slices.IndexFunc(r.plan.items, func(it item) bool { return it.label == label })
	}
	i := find(b.Label)
	switch {
	case b.Kind == Frequency:
		return true, i >= 0
	case i < 0:
		return false, false
	case b.Kind == Cooccurrence:
		return true, find(b.Value) >= 0
	case b.Kind == Color:
		return true, r.plan.items[i].color == b.Value
	default:
		return true, r.plan.items[i].shape == b.Value
	}
}
