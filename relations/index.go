package relations

import (
	"cmp"
	"slices"
)

// bounds is a box along the axes. It serves only to rule bodies out: no verdict is read from it.
type bounds struct{ low, high [3]float64 }

// grown adds a margin on every side, and a millimetre more so that rounding loses nothing.
func (b bounds) grown(by float64) bounds {
	by += 0.001
	for k := range b.low {
		b.low[k], b.high[k] = b.low[k]-by, b.high[k]+by
	}
	return b
}

func (b *bounds) meets(o *bounds) bool {
	return b.low[0] <= o.high[0] && o.low[0] <= b.high[0] && b.low[1] <= o.high[1] && o.low[1] <= b.high[1] &&
		b.low[2] <= o.high[2] && o.low[2] <= b.high[2]
}

func (b *bounds) include(o bounds) {
	for k := range b.low {
		b.low[k], b.high[k] = min(b.low[k], o.low[k]), max(b.high[k], o.high[k])
	}
}

// index finds the bodies in a region. It is a tree of nested bounds, which unlike a grid needs no cell
// size, and so suits a floor of 100 m beside a pen.
type index struct {
	bounds
	bodies []*body
	halves []index // none in a leaf
}

// newIndex halves the bodies along the axis on which they are most spread, and reorders them.
func newIndex(bodies []*body) index {
	const leafSize = 16
	x := index{bodies: bodies}
	if len(bodies) == 0 {
		return x
	}
	x.bounds = bodies[0].bounds
	corners := bounds{x.high, x.high}
	for _, b := range bodies {
		x.include(b.bounds)
		corners.include(bounds{b.bounds.high, b.bounds.high})
	}
	if len(bodies) <= leafSize {
		return x
	}
	axis := 0
	for k := range corners.low {
		if corners.high[k]-corners.low[k] > corners.high[axis]-corners.low[axis] {
			axis = k
		}
	}
	slices.SortFunc(bodies, func(a, b *body) int { return cmp.Compare(a.bounds.high[axis], b.bounds.high[axis]) })
	x.halves = []index{newIndex(bodies[:len(bodies)/2]), newIndex(bodies[len(bodies)/2:])}
	return x
}

// some reports whether a body whose bounds meet the region passes the test. It stops at the first.
func (x *index) some(region bounds, test func(*body) bool) bool {
	switch {
	case !x.meets(&region):
		return false
	case x.halves != nil:
		return x.halves[0].some(region, test) || x.halves[1].some(region, test)
	}
	return slices.ContainsFunc(x.bodies, func(b *body) bool { return b.bounds.meets(&region) && test(b) })
}
