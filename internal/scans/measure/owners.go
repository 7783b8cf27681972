package measure

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Owners returns the object of each of a mesh's points, as an index into objects or -1. Where several
// objects hold a point, the mesh's last one has it. The result is nil if the mesh does not say.
func Owners(m *scene.Mesh, objects []scene.Object) []int32 {
	if len(m.Segments) == 0 {
		return nil
	}
	ownerOf := map[int]int32{} // by segment, plus one
	for _, g := range m.Groups {
		i := slices.IndexFunc(objects, func(o scene.Object) bool { return o.ID == g.ID })
		if i < 0 {
			continue
		}
		for _, segment := range g.Segments {
			ownerOf[segment] = int32(i + 1)
		}
	}
	owners := make([]int32, len(m.Segments))
	for i, segment := range m.Segments {
		owners[i] = ownerOf[segment] - 1
	}
	return owners
}

// OwnersByBox is like [Owners] for aligned points without labels. Each goes to the smallest box around it.
func OwnersByBox(points []pointcloud.Vec, objects []scene.Object) []int32 {
	owners := make([]int32, len(points))
	for i, p := range points {
		owners[i] = -1
		smallest := math.Inf(1)
		for j := range objects {
			o := &objects[j]
			if !o.Contains(p) || o.Oriented != nil && o.Oriented.Distance(p) > 0.01 {
				continue
			}
			if size := o.Solid().Size.LenSqr(); size < smallest {
				owners[i], smallest = int32(j), size
			}
		}
	}
	return owners
}
