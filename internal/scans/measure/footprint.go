package measure

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	hullColumns = 24  // the hull is that of the outermost samples in so many columns
	fillStrips  = 12  // the outline is traced in so many strips
	fillSamples = 200 // from about so many samples
)

// footprint fits the rectangle of least area around samples that lie in box. One of its sides runs
// along an edge of their convex hull. It returns nil for samples without area.
func footprint(samples []sample, box pointcloud.Box) *scene.Footprint {
	var buffer [2*hullColumns + 4]mgl64.Vec2
	hull := convexHull(buffer[:0], samples, box)
	var best frame
	least, hullArea := math.Inf(1), 0.0
	for i, p := range hull {
		edge := hull[(i+1)%len(hull)].Sub(p)
		if edge == (mgl64.Vec2{}) {
			continue
		}
		hullArea += turn(&hull[0], &hull[i], &hull[(i+1)%len(hull)]) / 2
		if f := enclose(hull, edge.Normalize()); f.size[0]*f.size[1] < least {
			best, least = f, f.size[0]*f.size[1]
		}
	}
	if !(least > 1e-8 && least < 1e12) {
		return nil
	}
	if best.size[0] < best.size[1] {
		best = enclose(hull, mgl64.Vec2{-best.axis[1], best.axis[0]})
	}
	u, v := best.low[0]+best.size[0]/2, best.low[1]+best.size[1]/2
	share := min(math.Abs(hullArea)/least, 1)
	return &scene.Footprint{
		Center: [2]float64{thousandths(u*best.axis[0] - v*best.axis[1]), thousandths(u*best.axis[1] + v*best.axis[0])},
		Length: thousandths(max(best.size[0], best.size[1])), Width: thousandths(min(best.size[0], best.size[1])),
		Angle: thousandths(math.Mod(math.Atan2(best.axis[1], best.axis[0])+math.Pi, math.Pi)),
		Hull:  thousandths(share), Fill: thousandths(min(best.fill(samples), share)),
	}
}

// convexHull appends the corners of the hull, anticlockwise, to the empty slice hull. Keeping only the
// lowest and highest sample of each column puts them in order without sorting.
func convexHull(hull []mgl64.Vec2, samples []sample, box pointcloud.Box) []mgl64.Vec2 {
	var low, high [hullColumns]*sample
	left, right := &samples[0], &samples[0]
	scale := hullColumns / max(box.Max[0]-box.Min[0], 1e-9)
	for i := range samples {
		p := &samples[i]
		c := min(max(int((float64(p.x)-box.Min[0])*scale), 0), hullColumns-1)
		switch {
		case low[c] == nil:
			low[c], high[c] = p, p
		case p.y < low[c].y:
			low[c] = p
		case p.y > high[c].y:
			high[c] = p
		}
		if p.x < left.x {
			left = p
		} else if p.x > right.x {
			right = p
		}
	}
	fixed := 1 // corners that no later sample can remove
	push := func(s *sample) {
		if s == nil {
			return
		}
		p := mgl64.Vec2{float64(s.x), float64(s.y)}
		for n := len(hull); n > fixed && turn(&hull[n-2], &hull[n-1], &p) <= 0; n-- {
			hull = hull[:n-1]
		}
		hull = append(hull, p)
	}
	push(left)
	for _, s := range &low {
		push(s)
	}
	push(right)
	fixed = len(hull)
	for c := range high {
		push(high[hullColumns-1-c])
	}
	push(left)
	return hull[:len(hull)-1]
}

// turn is twice the area of a triangle, positive if its corners run anticlockwise.
func turn(a, b, c *mgl64.Vec2) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

// frame is a rectangle in the coordinates along a unit axis and to its left.
type frame struct{ axis, low, size mgl64.Vec2 }

func enclose(points []mgl64.Vec2, axis mgl64.Vec2) frame {
	// The least of each coordinate and of its negative, since min is cheaper than max.
	u0, v0, u1, v1 := math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)
	cos, sin := axis[0], axis[1]
	for i := range points {
		x, y := points[i][0], points[i][1]
		u, v := cos*x+sin*y, cos*y-sin*x
		u0, v0, u1, v1 = min(u0, u), min(v0, v), min(u1, -u), min(v1, -v)
	}
	return frame{axis, mgl64.Vec2{u0, v0}, mgl64.Vec2{-u1 - u0, -v1 - v0}}
}

// fill cuts the rectangle into strips across its length, and returns the mean share of a strip that lies
// between its outermost samples. Strips with too few samples to tell are left out.
func (f *frame) fill(samples []sample) float64 {
	var strips [fillStrips]span
	for i := range strips {
		strips[i] = emptySpan()
	}
	scale := fillStrips / f.size[0]
	for i, step := 0, max(len(samples)/fillSamples, 1); i < len(samples); i += step {
		x, y := float64(samples[i].x), float64(samples[i].y)
		strips[min(max(int((f.axis[0]*x+f.axis[1]*y-f.low[0])*scale), 0), fillStrips-1)].add(f.axis[0]*y - f.axis[1]*x)
	}
	sum, n := 0.0, 0.0
	for _, s := range strips {
		if s.high > s.low {
			sum, n = sum+s.high-s.low, n+1
		}
	}
	return sum / max(n, 1) / f.size[1]
}

type span struct{ low, high float64 }

func emptySpan() span { return span{math.Inf(1), math.Inf(-1)} }

func (s *span) add(x float64) {
	s.low, s.high = min(s.low, x), max(s.high, x)
}
