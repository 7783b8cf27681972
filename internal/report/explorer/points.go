package explorer

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/pointarray"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
)

// readPoints reads a scan's folder, a PLY file, or a preprocessed array whose rows begin x, y, z.
// An array keeps its colours only if they plainly run from 0 to 255.
func readPoints(path string) (*pointcloud.Mesh, error) {
	if _, isArray := scannet.ArrayPrefix(path); !isArray {
		mesh, _, err := scannet.ReadPoints(path) // it warns only of the frame, which the caller checks
		return mesh, err
	}
	mesh, array, err := pointarray.Read(path)
	if err != nil {
		return nil, err
	}
	brightest := 0.0
	for row := range slices.Chunk(array.Values, array.Shape[1]) {
		if len(row) >= 6 && slices.Min(row[3:6]) >= 0 {
			mesh.Colors = append(mesh.Colors, [3]uint8{uint8(row[3]), uint8(row[4]), uint8(row[5])})
			brightest = max(brightest, slices.Max(row[3:6]))
		}
	}
	if len(mesh.Colors) < len(mesh.Points) || brightest <= 1 || brightest > 255 {
		mesh.Colors = nil
	}
	return mesh, nil
}
