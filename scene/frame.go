package scene

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Frame says how a source's coordinates differ from ours. The zero value is ours: metres, with z up.
// A source is turned upright by a rotation, so left stays left: with y up, (x, y, z) becomes (x, -z, y).
type Frame struct {
	Units string // m, cm, mm, in or ft
	Up    string // the axis that points up: z, y, x, -z, -y or -x
}

// perMetre holds how many of each unit make a metre.
var perMetre = map[string]float64{"m": 1, "cm": 100, "mm": 1000, "in": 1 / 0.0254, "ft": 1 / 0.3048}

// uprights holds the rotation that takes each axis to z.
var uprights = map[string]func(p pointcloud.Vec) pointcloud.Vec{
	"z":  func(p pointcloud.Vec) pointcloud.Vec { return p },
	"y":  func(p pointcloud.Vec) pointcloud.Vec { return pointcloud.Vec{p[0], 0 - p[2], p[1]} },
	"x":  func(p pointcloud.Vec) pointcloud.Vec { return pointcloud.Vec{p[1], p[2], p[0]} },
	"-z": func(p pointcloud.Vec) pointcloud.Vec { return pointcloud.Vec{p[0], 0 - p[1], 0 - p[2]} },
	"-y": func(p pointcloud.Vec) pointcloud.Vec { return pointcloud.Vec{p[0], p[2], 0 - p[1]} },
	"-x": func(p pointcloud.Vec) pointcloud.Vec { return pointcloud.Vec{p[1], 0 - p[2], 0 - p[0]} },
}

func (f Frame) units() string { return cmp.Or(f.Units, "m") }
func (f Frame) up() string    { return cmp.Or(f.Up, "z") }

// Validate reports an unknown unit or axis. The other methods need a frame that has none.
func (f Frame) Validate() error {
	if perMetre[f.units()] == 0 {
		return suggest.Unknown("unit", f.Units, slices.Sorted(maps.Keys(perMetre)))
	}
	if uprights[f.up()] == nil {
		return suggest.Unknown("axis", f.Up, slices.Sorted(maps.Keys(uprights)))
	}
	return nil
}

// Converts reports whether the frame is other than ours.
func (f Frame) Converts() bool { return f.units() != "m" || f.up() != "z" }

func (f Frame) point(p pointcloud.Vec) pointcloud.Vec {
	n := perMetre[f.units()]
	return uprights[f.up()](pointcloud.Vec{p[0] / n, p[1] / n, p[2] / n})
}

// After returns the matrix that applies an alignment and then converts to our frame. The zero matrix acts as the identity.
func (f Frame) After(alignment mgl64.Mat4) mgl64.Mat4 {
	if !f.Converts() {
		return alignment
	}
	m := mgl64.Mat3FromCols(f.point(pointcloud.Vec{1, 0, 0}), f.point(pointcloud.Vec{0, 1, 0}), f.point(pointcloud.Vec{0, 0, 1}))
	return m.Mat4().Mul4(cmp.Or(alignment, mgl64.Ident4()))
}

// Convert returns the scene in our frame. A picture stays as it is. A front is read along the two level
// axes, in their order. Footprints are kept only if z was up, since they show an object from along z.
func (f Frame) Convert(s Scene) Scene {
	if !f.Converts() || s.Picture != nil {
		return s
	}
	s.Objects = slices.Clone(s.Objects)
	for i := range s.Objects {
		o := &s.Objects[i]
		o.Box = pointcloud.Bounds([]pointcloud.Vec{f.point(o.Min), f.point(o.Max)})
		if o.Oriented != nil {
			o.Oriented = new(o.Oriented.Transformed(f.After(mgl64.Mat4{})))
		}
		if o.Centroid != nil {
			o.Centroid = new(f.point(*o.Centroid))
		}
		if o.Front != nil {
			upward := int(f.up()[len(f.up())-1] - 'x')
			front := uprights[f.up()](pointcloud.Vec(slices.Insert(slices.Clone(o.Front[:]), upward, 0)))
			o.Front = &[2]float64{front[0], front[1]}
		}
		o.Footprint = f.footprint(o.Footprint)
	}
	return s
}

func (f Frame) footprint(from *Footprint) *Footprint {
	if from == nil || f.up() != "z" {
		return nil
	}
	to, n := *from, perMetre[f.units()]
	to.Center, to.Length, to.Width = [2]float64{to.Center[0] / n, to.Center[1] / n}, to.Length/n, to.Width/n
	return &to
}
