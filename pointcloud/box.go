package pointcloud

import "github.com/go-gl/mathgl/mgl64"

// Vec is a point or a direction: x, y, z in metres, z up.
type Vec = mgl64.Vec3

// Box is an axis-aligned box. One of zero thickness, such as a picture on a wall, is not empty.
type Box struct {
	Min Vec `json:"min"`
	Max Vec `json:"max"`
}

// Center returns the middle of the box.
func (b Box) Center() Vec { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the box's extent along each axis.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Bounds returns the smallest box that holds the points, or the zero Box if there are none.
func Bounds(points []Vec) Box {
	if len(points) == 0 {
		return Box{}
	}
	b := Box{points[0], points[0]}
	for _, p := range points[1:] {
		b = b.Union(Box{p, p})
	}
	return b
}

// Union returns the smallest box that holds both boxes.
func (b Box) Union(c Box) Box {
	for k := range 3 {
		b.Min[k], b.Max[k] = min(b.Min[k], c.Min[k]), max(b.Max[k], c.Max[k])
	}
	return b
}

// Overlap returns how far one box would have to go, along the best axis, to be clear of the other.
// For boxes that are apart it is minus the widest gap along an axis.
func (b Box) Overlap(c Box) float64 {
	up, down := b.Max.Sub(c.Min), c.Max.Sub(b.Min)
	return min(up[0], up[1], up[2], down[0], down[1], down[2])
}

// Contains reports whether p lies inside the box or on its surface.
func (b Box) Contains(p Vec) bool {
	return b.Min[0] <= p[0] && p[0] <= b.Max[0] &&
		b.Min[1] <= p[1] && p[1] <= b.Max[1] &&
		b.Min[2] <= p[2] && p[2] <= b.Max[2]
}
