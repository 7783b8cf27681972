package pointcloud

import (
	"image"
	"math"
)

// raster is a picture being drawn, with one cell a sample.
type raster struct {
	mesh    *Mesh
	lens    lens
	sides   Sides
	ceiling float64
	width   int
	samples []sample
	corners []corner  // of a mesh with faces
	radii   []float32 // of one without
}

type sample struct {
	depth float32
	point int32
	color [3]uint8
}

// corner is a point as [lens.project] gives it.
type corner struct {
	h     Vec
	depth float64
}

func (r *raster) projectCorners() {
	r.corners = make([]corner, len(r.mesh.Points))
	for i, p := range r.mesh.Points {
		r.corners[i].h, r.corners[i].depth = r.lens.project(p)
	}
}

func (r *raster) color(point int) [3]uint8 {
	if len(r.mesh.Colors) == 0 {
		return [3]uint8{170, 170, 170}
	}
	return r.mesh.Colors[point]
}

// covered returns the samples of the band whose centres lie within the given bounds.
func covered(band image.Rectangle, left, top, right, bottom float64) image.Rectangle {
	left, right = max(left, float64(band.Min.X)), min(right, float64(band.Max.X))
	top, bottom = max(top, float64(band.Min.Y)), min(bottom, float64(band.Max.Y))
	if left <= right && top <= bottom { // false for NaN
		return image.Rect(int(math.Ceil(left-0.5)), int(math.Ceil(top-0.5)), int(right+0.5), int(bottom+0.5))
	}
	return image.Rectangle{}
}

// triangles draws the faces within a band, each bounded by its part beyond the near plane.
func (r *raster) triangles(band image.Rectangle) {
	for _, f := range r.mesh.Faces {
		left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
		include := func(h Vec) {
			x, y := h[0]/h[2], h[1]/h[2]
			left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
		}
		for k := range 3 {
			a, b := &r.corners[f[k]], &r.corners[f[(k+1)%3]]
			if a.depth >= nearPlane {
				include(a.h)
			}
			if (a.depth >= nearPlane) != (b.depth >= nearPlane) {
				include(a.h.Add(b.h.Sub(a.h).Mul((nearPlane - a.depth) / (b.depth - a.depth))))
			}
		}
		if area := covered(band, left, top, right, bottom); !area.Empty() {
			r.triangle(f, area)
		}
	}
}

// triangle fills a face in homogeneous coordinates: at the sample s = (x, y, 1), corner a weighs
// s·(b×c). Scaled to sum to 1, the weights are barycentric in space, even with a corner behind the eye.
func (r *raster) triangle(f [3]int, area image.Rectangle) {
	a, b, c := &r.corners[f[0]], &r.corners[f[1]], &r.corners[f[2]]
	ea, eb, ec := b.h.Cross(c.h), c.h.Cross(a.h), a.h.Cross(b.h)
	volume := a.h.Dot(ea) // negative for the front, since y runs down
	if volume == 0 || !finite(volume) || volume > 0 && r.sides == FrontSides {
		return
	}
	if volume < 0 {
		ea, eb, ec = ea.Mul(-1), eb.Mul(-1), ec.Mul(-1)
	}
	ca, cb, cc := r.color(f[0]), r.color(f[1]), r.color(f[2])
	za, zb, zc := r.mesh.Points[f[0]][2], r.mesh.Points[f[1]][2], r.mesh.Points[f[2]][2]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		sy := float64(y) + 0.5
		ra, rb, rc := ea[1]*sy+ea[2], eb[1]*sy+eb[2], ec[1]*sy+ec[2]
		for x := area.Min.X; x < area.Max.X; x++ {
			sx := float64(x) + 0.5
			wa, wb, wc := ea[0]*sx+ra, eb[0]*sx+rb, ec[0]*sx+rc
			if wa < 0 || wb < 0 || wc < 0 {
				continue
			}
			scale := 1 / (wa + wb + wc)
			wa, wb, wc = wa*scale, wb*scale, wc*scale
			depth, s := wa*a.depth+wb*b.depth+wc*c.depth, &r.samples[y*r.width+x]
			if shows := depth >= nearPlane && float32(depth) < s.depth; !shows || wa*za+wb*zb+wc*zc > r.ceiling {
				continue
			}
			s.depth, s.point = float32(depth), int32(f[heaviest(wa, wb, wc)])
			for k := range 3 {
				s.color[k] = uint8(wa*float64(ca[k]) + wb*float64(cb[k]) + wc*float64(cc[k]) + 0.5)
			}
		}
	}
}

func heaviest(a, b, c float64) int {
	switch {
	case a >= b && a >= c:
		return 0
	case b >= c:
		return 1
	}
	return 2
}
