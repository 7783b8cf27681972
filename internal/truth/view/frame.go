// Package view decides what the frames of a walk let one know: what they show plainly, what they surely do not
// show, and which questions they cannot answer.
package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// glimpsed is the share of a picture under which an object cannot be made out.
const glimpsed = 0.003

// plainViews are the ways to be in plain sight. The larger an object is in the picture, the more of it may be cut off.
var plainViews = [...]struct {
	share    float64 // of the picture, that the object fills
	framed   float64 // the share of its box that lies within the picture
	unhidden float64 // the share of that part's outline that it fills
}{{0.03, 0.95, 0.3}, {0.05, 0.8, 0.27}, {0.3, 0.4, 0.6}}

// The margins of [Frame.MayShow], for poses that are off and for parts that the scan missed.
const (
	boxMargin  = 0.15 // metres on each side of a box
	viewMargin = 0.05 // of the picture's width or height, on each side
)

// Frame is what one frame shows.
type Frame struct {
	Name       string
	Eye, Ahead pointcloud.Vec // where the camera is, and the unit vector that it looks along
	// Unlabelled is the share of the picture that belongs to no object: holes in the scan, and surface without a label.
	Unlabelled float64

	shares   map[int]float64 // of the picture, by object id
	toCamera mgl64.Mat4
	camera   dataset.Intrinsics
}

// NewFrame takes the pixels of each object, by its id, as counted at the size of the frame's depth camera.
func NewFrame(f *dataset.Frame, pixels map[int]int) *Frame {
	v := &Frame{
		Name: f.Name, Eye: f.Pose.Col(3).Vec3(), Ahead: f.Pose.Col(2).Vec3(),
		shares: make(map[int]float64, len(pixels)), toCamera: f.Pose.Inv(), camera: f.Color,
	}
	if v.camera.Validate() != nil {
		v.camera = f.Depth
	}
	all, labelled := float64(f.Depth.Width*f.Depth.Height), 0
	for id, n := range pixels {
		v.shares[id], labelled = float64(n)/all, labelled+n
	}
	v.Unlabelled = 1 - float64(labelled)/all
	return v
}

// Shows reports whether enough of the object is in sight to make it out.
func (f *Frame) Shows(o *scene.Object) bool { return f.shares[o.ID] >= glimpsed }

// Plain reports whether nobody could miss the object: it is large in the picture, mostly within it, and little hidden.
func (f *Frame) Plain(o *scene.Object) bool {
	share := f.shares[o.ID]
	if share < plainViews[0].share {
		return false
	}
	within, outline := f.framing(o.Solid())
	for _, least := range plainViews {
		if share >= least.share && within >= least.framed && share >= least.unhidden*outline {
			return true
		}
	}
	return false
}

// framing returns the share of a grid of points in the box that lies within the picture, and the share of the
// picture that the rectangle around those takes up.
func (f *Frame) framing(b scene.OrientedBox) (within, outline float64) {
	const steps = 6
	left, top, right, bottom := 1.0, 1.0, 0.0, 0.0
	for i := range steps * steps * steps {
		p := b.Center
		for axis, step := range [3]int{i % steps, i / steps % steps, i / steps / steps} {
			p = p.Add(b.Axis(axis).Mul(b.Size[axis] * ((float64(step)+0.5)/steps - 0.5)))
		}
		if p = mgl64.TransformCoordinate(p, f.toCamera); p[2] <= 0 {
			continue
		}
		x, y := f.camera.Project(p)
		if x, y = x/float64(f.camera.Width), y/float64(f.camera.Height); min(x, y) >= 0 && max(x, y) <= 1 {
			within, left, top, right, bottom = within+1, min(left, x), min(top, y), max(right, x), max(bottom, y)
		}
	}
	return within / (steps * steps * steps), max(right-left, 0) * max(bottom-top, 0)
}

// MayShow reports whether any of the object could be in the photograph. It is false only if the object has no pixel,
// and its box lies well outside the field of view. Being hidden is not enough, since a scan closes gaps that one can see through.
func (f *Frame) MayShow(o *scene.Object) bool {
	if f.shares[o.ID] > 0 {
		return true
	}
	b, k := o.Solid(), f.camera
	b.Size = b.Size.Add(pointcloud.Vec{2 * boxMargin, 2 * boxMargin, 2 * boxMargin})
	width, height := float64(k.Width), float64(k.Height)
	low, high := k.Unproject(-viewMargin*width, -viewMargin*height, 1), k.Unproject((1+viewMargin)*width, (1+viewMargin)*height, 1)
	for _, inwards := range [...]pointcloud.Vec{{0, 0, 1}, {1, 0, -low[0]}, {-1, 0, high[0]}, {0, 1, -low[1]}, {0, -1, high[1]}} {
		deepest := math.Inf(-1)
		for _, corner := range b.Corners() {
			deepest = max(deepest, inwards.Dot(mgl64.TransformCoordinate(corner, f.toCamera)))
		}
		if deepest < 0 {
			return false
		}
	}
	return true
}
