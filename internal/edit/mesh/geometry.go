package mesh

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

type (
	vec  = pointcloud.Vec
	vec2 = mgl64.Vec2
)

var up = vec{0, 0, 1}

func grow(b pointcloud.Box, by float64) pointcloud.Box {
	return pointcloud.Box{Min: b.Min.Sub(vec{by, by, by}), Max: b.Max.Add(vec{by, by, by})}
}

func clampTo(b pointcloud.Box, p vec) vec {
	for k := range p {
		p[k] = max(b.Min[k], min(p[k], b.Max[k]))
	}
	return p
}

// quantile returns the value below which the share q of the values lie. It sorts them.
func quantile(values []float64, q float64) float64 {
	slices.Sort(values)
	return values[int(q*float64(len(values)-1))]
}

// buckets finds numbered things by position, in cubes of 10 cm.
type buckets map[[3]int32][]int

func cubes(b pointcloud.Box) iter.Seq[[3]int32] {
	cube := func(x float64) int32 { return int32(math.Floor(x * 10)) }
	return func(yield func([3]int32) bool) {
		for x := cube(b.Min[0]); x <= cube(b.Max[0]); x++ {
			for y := cube(b.Min[1]); y <= cube(b.Max[1]); y++ {
				for z := cube(b.Min[2]); z <= cube(b.Max[2]); z++ {
					if !yield([3]int32{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// add files thing i under the box around its corners.
func (g buckets) add(i int, corners ...vec) {
	for c := range cubes(pointcloud.Bounds(corners)) {
		g[c] = append(g[c], i)
	}
}

// in yields the things that may reach into the box, some more than once.
func (g buckets) in(b pointcloud.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		for c := range cubes(b) {
			for _, i := range g[c] {
				if !yield(i) {
					return
				}
			}
		}
	}
}

// cloud is a set of points that can be searched by distance.
type cloud struct {
	points []vec
	index  buckets
}

func newCloud(points []vec) cloud {
	c := cloud{points, buckets{}}
	for i, p := range points {
		c.index.add(i, p)
	}
	return c
}

// reaches reports whether some point is within radius of p.
func (c cloud) reaches(p vec, radius float64) bool {
	for i := range c.index.in(grow(pointcloud.Box{Min: p, Max: p}, radius)) {
		if c.points[i].Sub(p).LenSqr() <= radius*radius {
			return true
		}
	}
	return false
}

// turn is twice the area of the triangle abc: positive if its corners run anticlockwise.
func turn(a, b, c vec2) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

func byXY(a, b vec2) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }

// outline is a convex polygon whose corners run anticlockwise.
type outline []vec2

// hull returns the convex hull of the points, by Andrew's monotone chain.
func hull(points []vec2) (h outline) {
	points = slices.Compact(slices.SortedFunc(slices.Values(points), byXY))
	if len(points) < 3 {
		return points
	}
	for range 2 {
		start := len(h)
		for _, p := range points {
			for len(h) >= start+2 && turn(h[len(h)-2], h[len(h)-1], p) <= 0 {
				h = h[:len(h)-1]
			}
			h = append(h, p)
		}
		h = h[:len(h)-1]
		slices.Reverse(points)
	}
	return h
}

// distance returns how far p lies outside the outline: 0 within it, and +Inf if it is empty.
func (h outline) distance(p vec2) float64 {
	inside, least := len(h) >= 3, math.Inf(1)
	for i, a := range h {
		b := h[(i+1)%len(h)]
		inside = inside && turn(a, b, p) >= 0
		ex, ey, px, py := b[0]-a[0], b[1]-a[1], p[0]-a[0], p[1]-a[1]
		t := max(0, min(1, (px*ex+py*ey)/(ex*ex+ey*ey+1e-18)))
		least = min(least, (px-t*ex)*(px-t*ex)+(py-t*ey)*(py-t*ey))
	}
	if inside {
		return 0
	}
	return math.Sqrt(least)
}

// pierces reports whether the segment pq passes through the triangle abc.
func pierces(p, q, a, b, c vec) bool {
	n := b.Sub(a).Cross(c.Sub(a))
	dp, dq := p.Sub(a).Dot(n), q.Sub(a).Dot(n)
	if dp*dq >= 0 {
		return false
	}
	x := p.Add(q.Sub(p).Mul(dp / (dp - dq)))
	left := func(from, to vec) bool { return to.Sub(from).Cross(x.Sub(from)).Dot(n) >= 0 }
	return left(a, b) && left(b, c) && left(c, a)
}
