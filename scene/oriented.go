package scene

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// OrientedBox is a box at any angle. Any of its axes may be the vertical one, or none, so Size[2]
// is not its height.
type OrientedBox struct {
	Center pointcloud.Vec `json:"center"`
	Size   pointcloud.Vec `json:"size"` // the full length along each axis
	Axes   [9]float64     `json:"axes"` // three unit vectors at right angles, one after another
}

// axisSlack is how far the dot product of two axes may be from 0, or from 1 for an axis with itself.
// It admits axes that were rounded to two decimals.
const axisSlack = 0.02

// NewOrientedBox returns a box and its axis-aligned bounds, which are an [Object]'s Oriented and Box.
// Row i of axes is the direction whose full length is lengths[i], as in the "normalizedAxes" of
// 3RScan, ScanNet++ and ARKitScenes.
func NewOrientedBox(center, lengths pointcloud.Vec, axes [9]float64) (*OrientedBox, pointcloud.Box, error) {
	b := &OrientedBox{center, lengths, axes}
	if err := b.validate(); err != nil {
		return nil, pointcloud.Box{}, err
	}
	return b, b.Bounds(), nil
}

func (b *OrientedBox) validate() error {
	if (b.Center.Len()+b.Size.Len())*0 != 0 || min(b.Size[0], b.Size[1], b.Size[2]) < 0 {
		return errors.New("its oriented box needs a finite centre and three lengths of 0 or more; give them in metres")
	}
	for i := range 3 {
		own, next := b.Axis(i), b.Axis((i+1)%3)
		if !(math.Abs(own.Dot(own)-1) <= axisSlack && math.Abs(own.Dot(next)) <= axisSlack) {
			return errors.New("the axes of its oriented box are not unit vectors at right angles; give nine numbers, three for each axis")
		}
	}
	return nil
}

// Axis returns the direction of side i.
func (b OrientedBox) Axis(i int) pointcloud.Vec { return pointcloud.Vec(b.Axes[3*i : 3*i+3]) }

// reach returns half the box's extent along a unit vector.
func (b *OrientedBox) reach(direction pointcloud.Vec) (half float64) {
	for i := range 3 {
		half += math.Abs(b.Axis(i).Dot(direction)) * b.Size[i] / 2
	}
	return half
}

// Bounds returns the smallest axis-aligned box that holds the box.
func (b OrientedBox) Bounds() pointcloud.Box {
	half := pointcloud.Vec{b.reach(pointcloud.Vec{1, 0, 0}), b.reach(pointcloud.Vec{0, 1, 0}), b.reach(pointcloud.Vec{0, 0, 1})}
	return pointcloud.Box{Min: b.Center.Sub(half), Max: b.Center.Add(half)}
}

// Corners returns the corners. Bit i of a corner's index is set if it is at the far end of axis i,
// so an edge joins two whose indices differ in one bit.
func (b OrientedBox) Corners() (corners [8]pointcloud.Vec) {
	for n := range corners {
		corners[n] = b.Center
		for i := range 3 {
			corners[n] = corners[n].Add(b.Axis(i).Mul((float64(n>>i&1) - 0.5) * b.Size[i]))
		}
	}
	return corners
}

// Distance returns how far p is from the box, which is 0 for a point inside.
func (b OrientedBox) Distance(p pointcloud.Vec) float64 {
	var outside pointcloud.Vec
	p = p.Sub(b.Center)
	for i := range outside {
		outside[i] = max(0, math.Abs(b.Axis(i).Dot(p))-b.Size[i]/2)
	}
	return outside.Len()
}

// Overlap returns how far one box would have to go, in the best direction, to be clear of the other.
// It is negative for boxes that are apart, and then no further from 0 than their gap.
func (b OrientedBox) Overlap(c OrientedBox) float64 {
	// Two boxes that are apart are parted along an axis of one, or at right angles to an axis of each.
	between, least := c.Center.Sub(b.Center), math.Inf(1)
	try := func(direction pointcloud.Vec) {
		if length := direction.Len(); length > 1e-9 {
			least = min(least, (b.reach(direction)+c.reach(direction)-math.Abs(between.Dot(direction)))/length)
		}
	}
	for i := range 3 {
		try(b.Axis(i))
		try(c.Axis(i))
		for j := range 3 {
			try(b.Axis(i).Cross(c.Axis(j)))
		}
	}
	return least
}

// Gap returns the shortest distance between the boxes, which is 0 where they meet.
func (b OrientedBox) Gap(c OrientedBox) float64 {
	if b.Overlap(c) >= 0 {
		return 0
	}
	// The closest points are a corner and any point, or lie within two edges.
	ours, theirs, least := b.Corners(), c.Corners(), math.Inf(1)
	for n := range ours {
		least = min(least, c.Distance(ours[n]), b.Distance(theirs[n]))
	}
	for i := range 3 {
		for j := range 3 {
			least = min(least, edgeGap(&ours, &theirs, 1<<i, 1<<j))
		}
	}
	return least
}

// edgeGap returns the shortest distance between four parallel edges of one box and four of another,
// each four named by its bit, among the pairs whose closest points lie within both edges.
func edgeGap(ours, theirs *[8]pointcloud.Vec, ourBit, theirBit int) float64 {
	u, v := ours[ourBit].Sub(ours[0]), theirs[theirBit].Sub(theirs[0])
	normal, least := u.Cross(v), math.Inf(1)
	square := normal.Dot(normal)
	if square < 1e-24 {
		return least // a corner is as close as any point of parallel edges
	}
	alongOurs, alongTheirs := v.Cross(normal).Mul(1/square), u.Cross(normal).Mul(1/square)
	for m, p := range ours {
		for n, q := range theirs {
			if m&ourBit != 0 || n&theirBit != 0 {
				continue
			}
			d := q.Sub(p)
			if s, t := d.Dot(alongOurs), d.Dot(alongTheirs); s >= 0 && s <= 1 && t >= 0 && t <= 1 {
				least = min(least, d.Add(v.Mul(t)).Sub(u.Mul(s)).Len())
			}
		}
	}
	return least
}

// Transformed returns the box after m, which may turn, mirror, move and scale it evenly.
func (b OrientedBox) Transformed(m mgl64.Mat4) OrientedBox {
	to := OrientedBox{Center: mgl64.TransformCoordinate(b.Center, m)}
	for i := range 3 {
		axis := mgl64.TransformNormal(b.Axis(i), m)
		scale := axis.Len() / b.Axis(i).Len()
		to.Size[i] = b.Size[i] * scale
		for k := range axis {
			to.Axes[3*i+k] = axis[k] / scale
		}
	}
	return to
}
