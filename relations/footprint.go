package relations

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// footprint is a rectangle on the floor plane.
type footprint struct {
	center r2.Vec
	axis   r2.Vec // unit vector
	half   r2.Vec // half the extent along axis, and across it
}

// leftOf turns v a quarter anticlockwise, seen from above.
func leftOf(v r2.Vec) r2.Vec { return r2.Vec{X: -v.Y, Y: v.X} }

// length is r2.Norm without its guard against overflow, which is slow.
func length(v r2.Vec) float64 { return math.Sqrt(r2.Norm2(v)) }

func (f footprint) area() float64  { return 4 * f.half.X * f.half.Y }
func (f footprint) width() float64 { return 2 * min(f.half.X, f.half.Y) }

func (f footprint) widened(by float64) footprint {
	f.half = r2.Add(f.half, r2.Vec{X: by, Y: by})
	return f
}

// corners runs anticlockwise.
func (f footprint) corners() [4]r2.Vec {
	u, v := r2.Scale(f.half.X, f.axis), r2.Scale(f.half.Y, leftOf(f.axis))
	a, b := r2.Add(u, v), r2.Sub(v, u)
	return [4]r2.Vec{r2.Add(f.center, a), r2.Add(f.center, b), r2.Sub(f.center, a), r2.Sub(f.center, b)}
}

// reach is half the extent along a unit vector.
func (f footprint) reach(direction r2.Vec) float64 {
	return f.half.X*math.Abs(r2.Dot(f.axis, direction)) + f.half.Y*math.Abs(r2.Cross(f.axis, direction))
}

// distanceTo is 0 for a point inside.
func (f footprint) distanceTo(p r2.Vec) float64 {
	d := r2.Sub(p, f.center)
	return length(r2.Vec{
		X: max(0, math.Abs(r2.Dot(f.axis, d))-f.half.X),
		Y: max(0, math.Abs(r2.Cross(f.axis, d))-f.half.Y),
	})
}

// depth is the shortest move that would part the two. It is negative where an edge's direction
// separates them already. Unlike an area, it has a meaning for a footprint that is only a line.
func (f footprint) depth(o footprint) float64 {
	d, least := r2.Sub(o.center, f.center), math.Inf(1)
	for _, n := range [...]r2.Vec{f.axis, leftOf(f.axis), o.axis, leftOf(o.axis)} {
		if least = min(least, f.reach(n)+o.reach(n)-math.Abs(r2.Dot(d, n))); least < 0 {
			break
		}
	}
	return least
}

func (f footprint) meets(o footprint) bool { return f.depth(o) >= 0 }

// abreast is the share of the shorter of the two that the other covers, measured along f's length.
func (f footprint) abreast(o footprint) float64 {
	along := f.axis
	if f.half.Y > f.half.X+slack {
		along = leftOf(along)
	}
	ours, theirs := f.reach(along), o.reach(along)
	return min(1, (ours+theirs-math.Abs(r2.Dot(r2.Sub(o.center, f.center), along)))/(2*min(ours, theirs)))
}

// gap is the shortest distance between the two, 0 where they meet.
func (f footprint) gap(o footprint) float64 {
	if f.meets(o) {
		return 0
	}
	least := math.Inf(1)
	ours, theirs := f.corners(), o.corners()
	for i := range ours {
		least = min(least, o.distanceTo(ours[i]), f.distanceTo(theirs[i]))
	}
	return least
}

// overlap is the area that the two share.
func (f footprint) overlap(o footprint) float64 {
	if !f.meets(o) {
		return 0
	}
	corners := o.corners()
	return f.areaWithin(corners[:])
}

// areaWithin is the area inside an anticlockwise convex polygon of at most 8 corners, by
// Sutherland–Hodgman clipping.
func (f footprint) areaWithin(polygon []r2.Vec) float64 {
	var buffers [2][16]r2.Vec
	corners := f.corners()
	shape := corners[:]
	for i, from := range polygon {
		edge := r2.Sub(polygon[(i+1)%len(polygon)], from)
		kept := buffers[i%2][:0]
		for j, p := range shape {
			q := shape[(j+1)%len(shape)]
			dp, dq := r2.Cross(edge, r2.Sub(p, from)), r2.Cross(edge, r2.Sub(q, from))
			if dp >= 0 {
				kept = append(kept, p)
			}
			if (dp >= 0) != (dq >= 0) {
				kept = append(kept, r2.Add(p, r2.Scale(dp/(dp-dq), r2.Sub(q, p))))
			}
		}
		shape = kept
	}
	twice := 0.0
	for j := 2; j < len(shape); j++ {
		twice += r2.Cross(r2.Sub(shape[j-1], shape[0]), r2.Sub(shape[j], shape[0]))
	}
	return twice / 2
}

// shareBetween is the share of f that lies in the convex hull of a and b.
func (f footprint) shareBetween(a, b footprint) float64 {
	// The hull is found by the monotone chain, over corners sorted by x and then y.
	var points [8]r2.Vec
	first, second := a.corners(), b.corners()
	copy(points[:], first[:])
	copy(points[4:], second[:])
	for i := range points {
		for j := i; j > 0 && before(points[j], points[j-1]); j-- {
			points[j], points[j-1] = points[j-1], points[j]
		}
	}
	var hull [16]r2.Vec
	n, keep := 0, 1
	for step := range 2*len(points) - 1 {
		p := points[min(step, 2*len(points)-2-step)]
		if step == len(points) {
			keep = n
		}
		for n > keep && r2.Cross(r2.Sub(hull[n-1], hull[n-2]), r2.Sub(p, hull[n-2])) <= 0 {
			n--
		}
		hull[n] = p
		n++
	}
	return f.areaWithin(hull[:n-1]) / f.area()
}

func before(p, q r2.Vec) bool { return p.X < q.X || p.X == q.X && p.Y < q.Y }
