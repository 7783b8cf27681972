package mesh

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// triangulate returns the Delaunay triangles of distinct points, anticlockwise, by Bowyer and
// Watson's insertion from left to right. Slivers along the convex hull may be missing.
func triangulate(points []vec2) [][3]int {
	type circle struct {
		corners [3]int
		centre  vec2
		radius2 float64
	}
	n := len(points)
	if n < 3 {
		return nil
	}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return byXY(points[a], points[b]) })
	const far = 200 // metres: the first triangle holds any room
	o := points[0]
	points = append(slices.Clone(points), o.Add(vec2{-far, -far}), o.Add(vec2{far, -far}), o.Add(vec2{0, far}))
	for i := range n { // a micrometre's shake, so that no four points of a lattice share a circle
		points[i] = points[i].Add(vec2{noise(i, 0), noise(i, 1)}.Mul(1e-6))
	}
	around := func(i, j, k int) circle {
		b, c := points[j].Sub(points[i]), points[k].Sub(points[i])
		d := 2 * turn(vec2{}, b, c)
		offset := vec2{(c[1]*b.LenSqr() - b[1]*c.LenSqr()) / d, (b[0]*c.LenSqr() - c[0]*b.LenSqr()) / d}
		return circle{[3]int{i, j, k}, points[i].Add(offset), offset.LenSqr()}
	}
	open, done := []circle{around(n, n+1, n+2)}, []circle(nil)
	var edges [][2]int
	for _, i := range order {
		kept := open[:0]
		edges = edges[:0]
		for _, t := range open {
			dx, dy := points[i][0]-t.centre[0], points[i][1]-t.centre[1]
			switch c := t.corners; {
			case dx > 0 && dx*dx > t.radius2+1e-5:
				done = append(done, t)
			case dx*dx+dy*dy < t.radius2:
				edges = append(edges, [2]int{c[0], c[1]}, [2]int{c[1], c[2]}, [2]int{c[2], c[0]})
			default:
				kept = append(kept, t)
			}
		}
		open = kept
		for _, e := range edges {
			if !slices.Contains(edges, [2]int{e[1], e[0]}) {
				open = append(open, around(e[0], e[1], i))
			}
		}
	}
	all := lists.Map(append(done, open...), func(t circle) [3]int { return t.corners })
	return lists.Filter(all, func(c [3]int) bool { return max(c[0], c[1], c[2]) < n })
}

// noise returns a number in [-0.5, 0.5) that looks random and depends only on i and j.
func noise(i, j int) float64 {
	x := (uint64(i)<<32 ^ uint64(j) + 1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	return math.Ldexp(float64(x>>11), -53) - 0.5
}
