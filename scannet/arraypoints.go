package scannet

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// readLabelledArrays reads the three arrays that describe a scan point by point.
func readLabelledArrays(points, instances, classes string) (*labelledCloud, error) {
	mesh, err := files.ReadPoints(points)
	if err != nil {
		return nil, err
	}
	var columns [2][]float64
	for k, path := range []string{instances, classes} {
		a, err := pointcloud.ReadNPY(path)
		if err != nil {
			return nil, err
		}
		if columns[k] = a.Values; len(a.Values) != len(mesh.Points) {
			return nil, fmt.Errorf("%s has %d points, but %s has %d values; preprocess the scan again",
				points, len(mesh.Points), path, len(a.Values))
		}
	}
	cloud, err := newLabelledCloud(mesh, columns[0], columns[1])
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w", instances, classes, err)
	}
	return cloud, nil
}

// readMatrix reads an alignment matrix.
func readMatrix(path string) (mgl64.Mat4, error) {
	a, err := pointcloud.ReadNPY(path)
	if err != nil {
		return mgl64.Mat4{}, err
	}
	m, err := affine(a.Values)
	if err != nil {
		return m, fmt.Errorf("%s: the matrix %w; preprocess the scan again", path, err)
	}
	return m, nil
}
