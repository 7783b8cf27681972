package explorer

import (
	"github.com/sceneprobe/sceneprobe/internal/scans/files"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
)

// readPoints reads a scan's folder, a PLY file, or a preprocessed array whose rows begin x, y, z.
func readPoints(path string) (*pointcloud.Mesh, error) {
	if _, isArray := files.ArrayPrefix(path); !isArray {
		mesh, _, err := scannet.ReadPoints(path) // it warns only of the frame, which the caller checks
		return mesh, err
	}
	return files.ReadPointsToDraw(path)
}
