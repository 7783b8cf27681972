// Package pointarray reads the NumPy arrays in which preprocessing scripts keep a scan's points.
package pointarray

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Read reads rows that begin x, y, z. It returns the points, and the whole array for the sake of its
// other columns: nothing in the file says whether they are colours, or on what scale.
func Read(path string) (*pointcloud.Mesh, pointcloud.Array, error) {
	a, err := pointcloud.ReadNPY(path)
	if err != nil {
		return nil, a, err
	}
	if len(a.Shape) != 2 || a.Shape[1] < 3 {
		return nil, a, fmt.Errorf("%s: shape is %v; expected a row of x, y, z and optionally red, green, blue per point", path, a.Shape)
	}
	mesh := &pointcloud.Mesh{Points: make([]pointcloud.Vec, a.Shape[0])}
	for i := range mesh.Points {
		mesh.Points[i] = pointcloud.Vec(a.Values[i*a.Shape[1]:])
	}
	return mesh, a, nil
}
