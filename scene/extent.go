package scene

import (
	"math"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Solid returns the object's oriented box, or its axis-aligned one in that form if it has none.
func (o *Object) Solid() OrientedBox {
	if o.Oriented != nil {
		return *o.Oriented
	}
	return OrientedBox{o.Center(), o.Size(), [9]float64{0: 1, 4: 1, 8: 1}}
}

// Gap returns the shortest distance between the boxes of two objects, which is 0 where they meet.
// It uses oriented boxes where there are any.
func (o *Object) Gap(other *Object) float64 {
	if o.Oriented != nil || other.Oriented != nil {
		return o.Solid().Gap(other.Solid())
	}
	var apart pointcloud.Vec
	for k := range apart {
		apart[k] = max(0, o.Min[k]-other.Max[k], other.Min[k]-o.Max[k])
	}
	return apart.Len()
}

// uprightCosine is that of 10°, the most that a box may lean and still be taken to stand upright.
const uprightCosine = 0.9848

// upright returns the axis of a box that stands upright.
func (b *OrientedBox) upright() (axis int, found bool) {
	for i := range 3 {
		if math.Abs(b.Axes[3*i+2]) >= uprightCosine {
			return i, true
		}
	}
	return 0, false
}

// Height returns the vertical side of an oriented box that leans by 10° or less, and otherwise the
// distance from the object's lowest point to its highest. It is not measured from the floor.
func (o *Object) Height() float64 {
	if o.Oriented != nil {
		if axis, found := o.Oriented.upright(); found {
			return o.Oriented.Size[axis]
		}
	}
	return o.Max[2] - o.Min[2]
}

// LongestSide returns the longest side of the object's oriented box, or of its axis-aligned one if it has none.
func (o *Object) LongestSide() float64 {
	size := o.Solid().Size
	return max(size[0], size[1], size[2])
}

// Plan returns the object seen from above: its Footprint if it has one, and otherwise the smallest
// rectangle around its box, oriented or not. Hull and Fill are then 0, since only points can tell them.
func (o *Object) Plan() Footprint {
	if o.Footprint != nil {
		return *o.Footprint
	}
	// The smallest rectangle around a convex outline lies along one of its edges.
	b, best := o.Solid(), Footprint{}
	found := false
	for i := range 3 {
		along := b.Axis(i)
		if along[2] = 0; along.Len() < 1e-6 {
			continue
		}
		along = along.Normalize()
		across := pointcloud.Vec{0 - along[1], along[0], 0}
		length, width := 2*b.reach(along), 2*b.reach(across)
		if width > length {
			along, length, width = across, width, length
		}
		// The padding lets the shorter win among rectangles that have no area.
		if !found || (length+1e-6)*(width+1e-6) < (best.Length+1e-6)*(best.Width+1e-6) {
			angle := math.Mod(math.Atan2(along[1], along[0])+math.Pi, math.Pi)
			best, found = Footprint{Center: [2]float64{b.Center[0], b.Center[1]}, Length: length, Width: width, Angle: angle}, true
		}
	}
	return best
}
