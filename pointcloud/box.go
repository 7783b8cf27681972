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
