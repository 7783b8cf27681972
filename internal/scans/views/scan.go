// Package views chooses the cameras from which to show a scan, and draws it with boxes and labels.
package views

import (
	"errors"
	"fmt"
	"math"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

type vec = pointcloud.Vec

// Scan is a room that is ready to be drawn, in the frame of its objects' boxes.
type Scan struct {
	Scene    scene.Scene // has no objects if the scan has no annotation
	Warnings []string

	mesh   *pointcloud.Mesh
	space  *space
	owners []int32 // for each point, an index into Scene.Objects or -1; see [Scan.pointOwners]
}

// Read makes a scan ready to be drawn. Points that have no labels are drawn all the same.
func Read(source dataset.Scan) (*Scan, error) {
	m, err := source.Mesh()
	if err != nil {
		return nil, err
	}
	s := &Scan{mesh: m.Aligned()}
	if len(s.mesh.Colors) == 0 && len(s.mesh.Faces) > 0 {
		s.mesh.Colors = Shades(s.mesh)
	}
	if s.Scene, s.Warnings, err = source.Scene(); err != nil {
		if m.Segments != nil && !errors.Is(err, scene.ErrNoAnnotation) {
			return nil, err
		}
		s.Scene = scene.Scene{ID: m.ID}
	}
	scene.MergeCopies(&s.Scene)
	s.owners = measure.Owners(m, s.Scene.Objects)
	if s.space = newSpace(s.mesh); s.space == nil {
		return nil, fmt.Errorf("%s: has no points to draw", source.Path)
	}
	if height := s.space.bounds.Size()[2]; height > 30 && len(s.Scene.Objects) == 0 { // else the objects have shown it
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s is %.0f m high; views need lengths in metres, with z up, so give Frame.Units or Frame.Up", source.Path, height))
	}
	return s, nil
}

// Shades gives each vertex the grey of clay that is lit from above, since a mesh of one colour shows only its outline.
func Shades(m *pointcloud.Mesh) [][3]uint8 {
	normals, light := make([]vec, len(m.Points)), vec{2, 1, 4}.Normalize()
	for _, f := range m.Faces {
		normal := m.Points[f[1]].Sub(m.Points[f[0]]).Cross(m.Points[f[2]].Sub(m.Points[f[0]]))
		for _, v := range f {
			normals[v] = normals[v].Add(normal)
		}
	}
	greys := make([][3]uint8, len(normals))
	for i, normal := range normals {
		grey := uint8(150)
		if lit := normal.Dot(light) / normal.Len(); !math.IsNaN(lit) {
			grey = uint8(150 + 95*lit)
		}
		greys[i] = [3]uint8{grey, grey, grey}
	}
	return greys
}

// pointOwners returns each point's object. Where the source does not say, it is the one with the
// smallest box around the point.
func (s *Scan) pointOwners() []int32 {
	if s.owners == nil {
		s.owners = measure.OwnersByBox(s.mesh.Points, s.Scene.Objects)
	}
	return s.owners
}
