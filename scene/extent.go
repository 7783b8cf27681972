package scene

import (
	"math"
	"strings"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Solid returns the object's oriented box, or its axis-aligned one in that form if it has none.
func (o *Object) Solid() OrientedBox {
	if o.Oriented != nil {
		return *o.Oriented
	}
	return OrientedBox{o.Center(), o.Size(), [9]float64{0: 1, 4: 1, 8: 1}}
}

// HasOriented reports whether any object of the scene has an oriented box.
func (s *Scene) HasOriented() bool {
	for i := range s.Objects {
		if s.Objects[i].Oriented != nil {
			return true
		}
	}
	return false
}

// Ground returns the height from which to measure, so that heights in different scenes compare. It is 0 if
// the floor is about there, as it is in ScanNet: some object comes down to 15 cm, and at most two in five of them
// reach more than 30 cm below. Otherwise it is the middle of the largest "floor", or else the bottom of the lowest object.
func (s *Scene) Ground() float64 {
	lowest, placed, sunk := math.Inf(1), 0, 0
	for i := range s.Objects {
		if o := &s.Objects[i]; o.Min != o.Max {
			if lowest, placed = min(lowest, o.Min[2]), placed+1; o.Min[2] < -0.3 {
				sunk++
			}
		}
	}
	if placed == 0 || lowest <= 0.15 && 5*sunk <= 2*placed {
		return 0
	}
	level, largest := lowest, 0.0
	for i := range s.Objects {
		if o := &s.Objects[i]; strings.EqualFold(o.Label, "floor") && o.Diagonal() > largest {
			level, largest = valueOr(o.Centroid, o.Center())[2], o.Diagonal()
		}
	}
	return level
}

// Diagonal returns the length of the diagonal of the object's oriented box, or of its axis-aligned one if it has none.
func (o *Object) Diagonal() float64 {
	if o.Oriented != nil {
		return o.Oriented.Size.Len()
	}
	return o.Size().Len()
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
	size := o.Size()
	if o.Oriented != nil {
		size = o.Oriented.Size
	}
	return max(size[0], size[1], size[2])
}

// Dimensions returns three lengths to tell a person: the size along x, y and z or, for an oriented box,
// the length and the width of its [Object.Plan] and its height.
func (o *Object) Dimensions() pointcloud.Vec {
	if o.Oriented == nil {
		return o.Size()
	}
	plan := o.Plan()
	return pointcloud.Vec{plan.Length, plan.Width, o.Height()}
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
