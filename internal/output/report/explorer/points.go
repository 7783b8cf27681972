package explorer

import (
	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// readPoints reads a scan's folder, a PLY file, or a preprocessed array whose rows begin x, y, z.
func readPoints(path string) (*pointcloud.Mesh, error) {
	scan, err := dataset.Open(path)
	if err != nil {
		return nil, err
	}
	cloud, _, err := scan.Points() // it warns only of the frame, which the caller checks
	return cloud, err
}
