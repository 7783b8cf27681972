package rooms

import (
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
)

// Scan returns the room as a scanner and annotators would have left it: a coloured mesh in a frame
// of its own, without the surfaces that cannot be seen, cut into many more segments than objects.
// The skirting boards belong to no object. The metadata's "generated" line says what made it.
func (r Room) Scan() *scannet.Scan {
	rng := r.random(meshStream)
	alignment := mgl64.Translate3D(uniform(rng, -5, -2), uniform(rng, -5, -2), uniform(rng, -.12, -.03)).
		Mul4(mgl64.HomogRotate3DZ(uniform(rng, 0, 2*math.Pi)))
	seen := r.plan.surface(rng)
	s := &scannet.Scan{
		ID: r.ID, Type: r.Type, Alignment: alignment,
		Mesh:     pointcloud.Mesh{Points: seen.points, Colors: make([][3]uint8, len(seen.colors)), Faces: seen.faces},
		Segments: make([]int, len(seen.segments)),
		Meta:     map[string]string{"generated": "by sceneprobe from seed " + strconv.FormatUint(r.seed, 10) + ", not a real scan"},
	}
	s.Mesh.Transform(alignment.Inv())
	for id, it := range r.plan.items {
		s.Groups = append(s.Groups, scannet.Group{ID: id, Label: it.label, NYU40: it.nyu40})
	}
	// As in ScanNet, a segment's id is the index of one of its vertices.
	ids := map[int]int{}
	for vertex, segment := range seen.segments {
		if _, ok := ids[segment]; !ok {
			ids[segment] = vertex
			if owner := seen.owners[segment]; owner != unowned {
				s.Groups[owner].Segments = append(s.Groups[owner].Segments, vertex)
			}
		}
		s.Segments[vertex], s.Mesh.Colors[vertex] = ids[segment], seen.colors[vertex]
	}
	return s
}
