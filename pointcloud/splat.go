package pointcloud

import (
	"image"
	"math"
	"math/bits"
)

// splats draws the points within a band as discs that face the camera. A disc recedes towards its
// rim, so that where neighbours overlap, each keeps the samples nearest to its centre.
func (r *raster) splats(band image.Rectangle) {
	for i, p := range r.mesh.Points {
		h, depth := r.lens.project(p)
		if depth < nearPlane || p[2] > r.ceiling {
			continue
		}
		metres := float64(r.radii[i])
		cx, cy := h[0]/h[2], h[1]/h[2]
		radius := max(0.75, min(metres*r.lens.scale/h[2], float64(r.width)/25))
		area := covered(band, cx-radius, cy-radius, cx+radius, cy+radius)
		color, perSquare := r.color(i), 1/(radius*radius)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				dx, dy := float64(x)+0.5-cx, float64(y)+0.5-cy
				rim := (dx*dx + dy*dy) * perSquare
				if d, s := float32(depth+rim*metres), &r.samples[y*r.width+x]; rim <= 1 && d < s.depth {
					*s = sample{d, int32(i), color}
				}
			}
		}
	}
}

// splatRadii returns a radius in metres for each point. If n points of a surface share a cube of side
// s, they lie about s/√n apart. The side grows until the typical point shares its cube with 24.
func splatRadii(points []Vec) []float32 {
	const crowd, overlap, largest = 24, 1.1, 0.3
	shift := 64 - min(bits.Len(uint(len(points)))+2, 22)
	counts := make([]uint32, 1<<(64-shift)) // by a cube's hash; the rare collision only shrinks a disc
	side := 0.02
	slot := func(p *Vec) uint64 {
		var h uint64
		for _, v := range p {
			h = (h ^ h>>29 + uint64(int64(math.Floor(v/side)))) * 0x9e3779b97f4a7c15
		}
		return h >> shift
	}
	var typical float64
	for {
		clear(counts)
		for i := range points {
			counts[slot(&points[i])]++
		}
		cubes := 0
		for _, n := range counts {
			cubes += int(min(n, 1))
		}
		if typical = float64(len(points)) / float64(max(cubes, 1)); typical >= crowd || side >= largest {
			break
		}
		side = min(largest, 1.2*side*math.Sqrt(crowd/max(typical, 1)))
	}
	radii := make([]float32, len(points))
	for i := range points {
		// A cube that only grazes a surface holds few points, however dense they are.
		n := max(float64(counts[slot(&points[i])]), 0.8*typical, 16)
		radii[i] = float32(overlap * side / math.Sqrt(n))
	}
	return radii
}
