// Package pointcloud reads, writes, measures and draws point clouds and triangle meshes.
//
// It reads every variant of PLY and numeric NumPy arrays. Lengths are metres and z is up.
package pointcloud

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Mesh is a cloud of points, with optional colours, triangles and further values per point.
type Mesh struct {
	Points     []Vec
	Colors     [][3]uint8 // red, green, blue; empty, or one per point
	Faces      [][3]int   // triangles, as indices into Points
	Properties []Property
}

// Property is a further number per point, such as a label or one component of a normal.
type Property struct {
	Name   string
	Type   string // a PLY scalar type, such as "ushort" or "float"
	Values []float64
}

// Property returns the values of the named property, or nil.
func (m *Mesh) Property(name string) []float64 {
	for _, p := range m.Properties {
		if p.Name == name {
			return p.Values
		}
	}
	return nil
}

// Transform replaces each point p by Rp + t, where R and t are the linear part and the
// translation of an affine matrix. It allocates new points, so a copy of the Mesh value keeps the
// old ones. Properties, normals among them, are left as they are.
func (m *Mesh) Transform(affine mgl64.Mat4) {
	m.Points = lists.Map(m.Points, func(p Vec) Vec { return affine.Mul4x1(p.Vec4(1)).Vec3() })
}

// check reports the first way in which the parts of the mesh disagree.
func (m *Mesh) check() error {
	n := len(m.Points)
	if len(m.Colors) != 0 && len(m.Colors) != n {
		return fmt.Errorf("mesh has %d colours for %d points", len(m.Colors), n)
	}
	for _, p := range m.Properties {
		if len(p.Values) != n {
			return fmt.Errorf("property %q has %d values for %d points", p.Name, len(p.Values), n)
		}
	}
	for i, f := range m.Faces {
		if slices.Min(f[:]) < 0 || slices.Max(f[:]) >= n {
			return fmt.Errorf("face %d is %v, but the mesh has %d points", i, f, n)
		}
	}
	return nil
}
