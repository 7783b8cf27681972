package pointcloud

import (
	"errors"
	"math"
)

// Camera looks from Eye towards At, with z up in the picture. One that looks straight down has y up
// and x to the right.
type Camera struct {
	Eye, At Vec
	// FOV is the angle in degrees between the picture's left and right edges, in perspective.
	FOV float64
	// Span, if above zero, makes the camera orthographic. It is the picture's width in metres.
	Span float64
}

// nearPlane is the depth in metres at which drawing starts.
const nearPlane = 0.05

// Validate reports a camera that can take no picture.
func (c Camera) Validate() error {
	distance := c.At.Sub(c.Eye).Len()
	switch {
	case !finite(distance + c.FOV + c.Span):
		return errors.New("the camera has a number that is not finite")
	case distance < 1e-9:
		return errors.New("the camera looks at its own eye; give two different points")
	case c.Span < 0:
		return errors.New("the camera's span is negative; give a width in metres")
	case c.Span == 0 && (c.FOV <= 0 || c.FOV >= 180):
		return errors.New("the camera's field of view must be between 0 and 180 degrees")
	}
	return nil
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// Project returns where p falls in a picture of the given size, in pixels from its top left corner,
// and p's depth in metres along the line of sight. Where depth is not positive, p is behind the camera.
func (c Camera) Project(p Vec, width, height int) (x, y, depth float64) {
	l := c.lens(width, height)
	h, depth := l.project(p)
	return h[0] / h[2], h[1] / h[2], depth
}

// lens is a camera set up for one size of picture.
type lens struct {
	eye, right, down, forward Vec
	scale, midX, midY         float64 // scale is pixels per metre, at a depth of 1 m
	orthographic              bool
}

func (c Camera) lens(width, height int) lens {
	l := lens{eye: c.Eye, forward: c.At.Sub(c.Eye).Normalize(), right: Vec{1, 0, 0}, orthographic: c.Span > 0}
	if right := l.forward.Cross(Vec{0, 0, 1}); right.Len() > 1e-9 {
		l.right = right.Normalize()
	}
	l.down = l.forward.Cross(l.right)
	l.midX, l.midY = float64(width)/2, float64(height)/2
	l.scale = l.midX / math.Tan(c.FOV*math.Pi/360)
	if l.orthographic {
		l.scale = float64(width) / c.Span
	}
	return l
}

// project returns p's homogeneous pixel coordinates (xw, yw, w) and its depth. Both are affine in p.
func (l *lens) project(p Vec) (h Vec, depth float64) {
	x, y, z := p[0]-l.eye[0], p[1]-l.eye[1], p[2]-l.eye[2]
	depth = x*l.forward[0] + y*l.forward[1] + z*l.forward[2]
	w := depth
	if l.orthographic {
		w = 1
	}
	return Vec{
		l.scale*(x*l.right[0]+y*l.right[1]) + l.midX*w,
		l.scale*(x*l.down[0]+y*l.down[1]+z*l.down[2]) + l.midY*w,
		w,
	}, depth
}
