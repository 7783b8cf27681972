package relations

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// This file finds the few anchors with which a subject can be in a plain relation, so that a scene's
// facts are listed without trying every pair. It only proposes: the rules give each verdict. A rule that
// comes to reach farther needs a change here, which TestFactsMatchBruteForce shows.

// link is a plain relation to one anchor, as indices into Graph.bodies and spatial.
type link struct{ anchor, relation int }

// plainGap is the widest gap between two footprints at which a relation to one anchor can be Yes.
// It is negative for the relations that are found by other means.
func plainGap(r Relation) float64 {
	switch t := &limits; r {
	case On, Supports, Inside, Contains:
		return 0
	case Above, Under:
		return 2 * t.OverReach
	case Attached:
		return t.MountGap.Plain
	case Near:
		return t.NearGap.Plain
	case Left, Right, Front, Behind:
		return t.SideGap
	}
	return -1
}

// neighbours returns, in the scene's order, all the others with which s may be in a plain relation
// that needs nearness.
func (g *Graph) neighbours(s *body) (near []*body) {
	t := &limits
	gather := func(a *body) bool {
		if a != s {
			near = append(near, a)
		}
		return false
	}
	g.index.some(s.bounds.grown(max(t.BetweenGap, t.SideGap, t.Headroom)), gather)

	// A top with room beneath shelters what is on the floor, however high it is.
	column := s.bounds
	if s.is(legged) {
		column.low[2], column.high[2] = math.Inf(-1), g.floor+t.Raised
		g.index.some(column.grown(0), gather)
	}
	if !g.raised(s) {
		column.low[2], column.high[2] = s.bottom, math.Inf(1)
		g.index.some(column.grown(0), func(a *body) bool { return a.is(legged) && gather(a) })
	}
	slices.SortFunc(near, func(a, b *body) int { return a.index - b.index })
	return slices.Compact(near)
}

// eachBetween visits, in order, each two of its neighbours that s is listed as Between.
func (g *Graph) eachBetween(s *body, near []*body, visit func(a, b *body)) {
	var flanks []*body
	var offsets []r2.Vec // from s
	for _, a := range near {
		if listed(s, Between, a) && g.flanks(s, a) {
			flanks, offsets = append(flanks, a), append(offsets, r2.Sub(a.foot.center, s.foot.center))
		}
	}
	radius := length(s.foot.half) + 0.001
	for i, p := range offsets {
		for j := i + 1; j < len(offsets); j++ {
			// Seen along the line from one to the other, s must lie between them and within its radius of that line.
			q := offsets[j]
			line, aside := r2.Sub(q, p), r2.Cross(p, q)
			if aside*aside <= radius*radius*r2.Norm2(line) && r2.Dot(p, line) <= slack && r2.Dot(q, line) >= -slack &&
				g.between(s, flanks[i], flanks[j]) == Yes {
				visit(flanks[i], flanks[j])
			}
		}
	}
}

// leaders gives the members of a class that are plainly the Closest to a landmark and the Farthest from
// it, as indices into Graph.bodies, or -1. There is one for each class and landmark, so it is kept small.
type leaders [2]int32

var superlatives = [len(leaders{})]Relation{Closest, Farthest}

// leads returns the Closest and Farthest links of s.
func (g *Graph) leads(s *body) (links []link) {
	if s.structural || len(s.kin.members) == 1 {
		return nil
	}
	all := *s.kin.leaders.get(func() []leaders {
		all := make([]leaders, len(g.landmarks))
		for i, a := range g.landmarks {
			for k, sign := range [...]float64{1, -1} {
				all[i][k] = -1
				if b, lead := g.leader(s.kin.members, a, sign); limits.Lead.atLeast(lead) == Yes && g.testPair(b, superlatives[k], a) == Yes {
					all[i][k] = int32(b.index)
				}
			}
		}
		return all
	})
	for k, r := range superlatives {
		relation := slices.Index(spatial, r)
		for i := range all {
			if int(all[i][k]) == s.index {
				links = append(links, link{g.landmarks[i].index, relation})
			}
		}
	}
	return links
}

// leader returns the member whose distance to the anchor, times sign, is least, and its lead over the next.
func (g *Graph) leader(members []*body, a *body, sign float64) (best *body, lead float64) {
	best = members[0]
	first, second := math.Inf(1), math.Inf(1)
	for _, b := range members {
		if cannotBeat(b, a, sign, second) {
			continue
		}
		if d := sign * g.distance(b, a); d < first {
			best, first, second = b, d, first
		} else if d < second {
			second = d
		}
	}
	return best, second - first
}

// cannotBeat reports whether the distance between two bodies, times sign, is surely over a mark. It
// costs far less than the distance, since it takes a footprint for its centre, or for a disc around it.
func cannotBeat(a, b *body, sign, mark float64) bool {
	apart := r2.Vec{X: length(r2.Sub(a.foot.center, b.foot.center)), Y: max(0, rise(a, b))}
	if sign > 0 {
		apart.X = max(0, apart.X-length(a.foot.half)-length(b.foot.half))
	} else if a.leans || b.leans {
		return false // a leaning box does not reach from its bottom to its top at its centre
	}
	return sign*length(apart) > mark+0.001
}
