package mesh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The class of every object of a destroyed scan. It says nothing, and yet is among the classes that
// detectors' preprocessing keeps, which "object" is not.
const (
	blindLabel = "furniture"
	blindNYU40 = 39 // otherfurniture
)

// Blank returns an empty grey box of a room, 5 by 5 by 2.5 m, whatever the scan showed. Only the number
// of objects is kept, so that their ids stay valid. Each is a sprinkling of vertices over the whole box.
func Blank(scan *scene.Mesh) (*Result, error) {
	const side = 100 // vertices along a face's edge: 60,000 in all, more than the usual loaders sample
	size := pointcloud.Vec{5, 5, 2.5}
	var m pointcloud.Mesh
	for face := range 6 {
		axis, far := face/2, face%2
		u, v := (axis+1+far)%3, (axis+2-far)%3 // so that the fronts face inwards
		for i := range side * side {
			var p pointcloud.Vec
			p[axis], p[u], p[v] = size[axis]*float64(far), size[u]*float64(i%side)/(side-1), size[v]*float64(i/side)/(side-1)
			at := len(m.Points)
			m.Points = append(m.Points, p.Sub(pointcloud.Vec{size[0] / 2, size[1] / 2, 0}))
			m.Colors = append(m.Colors, [3]uint8{128, 128, 128})
			if i%side < side-1 && i/side < side-1 {
				m.Faces = append(m.Faces, [3]int{at, at + 1, at + side}, [3]int{at + 1, at + side + 1, at + side})
			}
		}
	}
	return destroyed(scan, m, 0, "blank"), nil
}

// Scramble returns a fog of tiny triangles that fills the scan's bounding box evenly, in the scan's own
// colours, shuffled. It keeps the room's size and palette and about its number of vertices, but no
// surface, and nothing of any object but its id.
func Scramble(scan *scene.Mesh, seed uint64) (*Result, error) {
	const edge = 0.02 // of a triangle; normals are computed from faces, so every vertex needs one
	finite := lists.Filter(scan.Aligned().Points, measure.Finite)
	if len(finite) < max(3, len(scan.Groups)+2) {
		return nil, refuse("%s has too few vertices to scramble", scan.ID)
	}
	rng, bounds := seeded.Rand(seed, "scramble", scan.ID), pointcloud.Bounds(finite)
	var m pointcloud.Mesh
	for range len(finite) / 3 {
		var corners [3]pointcloud.Vec
		for axis, size := range bounds.Size() {
			start := bounds.Min[axis] + rng.Float64()*max(0, size-edge)
			for i := range corners {
				corners[i][axis] = start + rng.Float64()*edge
			}
		}
		at := len(m.Points)
		m.Points, m.Faces = append(m.Points, corners[:]...), append(m.Faces, [3]int{at, at + 1, at + 2})
	}
	if len(scan.Mesh.Colors) > 0 {
		for _, v := range rng.Perm(len(scan.Mesh.Colors))[:len(m.Points)] {
			m.Colors = append(m.Colors, scan.Mesh.Colors[v])
		}
	}
	return destroyed(scan, m, seed, fmt.Sprintf("scramble with seed %d", seed)), nil
}

// destroyed makes a scan of a mesh in the aligned frame, and deals its vertices out evenly to the source's
// objects. The room's type, the alignment and the sensor's data are dropped.
func destroyed(source *scene.Mesh, m pointcloud.Mesh, seed uint64, edit string) *Result {
	s := &scene.Mesh{ID: source.ID, Mesh: m, Alignment: mgl64.Ident4(), Origin: source.Origin}
	s.Meta = lo.PickByKeys(source.Meta, []string{files.RoomKey, files.DatasetKey})
	for _, g := range source.Groups {
		s.Groups = append(s.Groups, scene.Group{ID: g.ID, Label: blindLabel, NYU40: blindNYU40})
	}
	ids := renumber(s.Groups)
	for i := range s.Groups {
		s.Groups[i].Segments = []int{i}
	}
	if len(s.Groups) > 0 {
		s.Segments = seeded.Rand(seed, "deal").Perm(len(m.Points))
		for v := range s.Segments {
			s.Segments[v] %= len(s.Groups)
		}
	}
	return &Result{Scan: s, IDs: ids, Edits: []string{edit}}
}
