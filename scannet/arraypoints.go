package scannet

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/pointarray"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// readLabelledArrays reads the three arrays that describe a scan point by point.
func readLabelledArrays(points, instances, classes string) (*labelledCloud, error) {
	mesh, err := readPointArray(points)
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

// readPointArray reads rows of x, y, z, then perhaps red, green, blue, then anything.
func readPointArray(path string) (*pointcloud.Mesh, error) {
	mesh, a, err := pointarray.Read(path)
	if err != nil {
		return nil, err
	}
	width, scale := a.Shape[1], colorScale(a)
	if scale != 0 {
		mesh.Colors = make([][3]uint8, a.Shape[0])
	}
	for i := range mesh.Colors {
		for k := range 3 {
			mesh.Colors[i][k] = uint8(math.Round(a.Values[i*width+3+k] * scale))
		}
	}
	return mesh, nil
}

// colorScale returns the factor that takes columns 3 to 5 to 0..255, or 0 if they are not plainly
// colours: absent, normals, or centred on a mean that we do not know.
func colorScale(a pointcloud.Array) float64 {
	width, top := a.Shape[1], 0.0
	if width < 6 {
		return 0
	}
	for at := 0; at < len(a.Values); at += width {
		for _, v := range a.Values[at+3 : at+6] {
			if !(v >= 0 && v <= 255) {
				return 0
			}
			top = max(top, v)
		}
	}
	if top <= 1 {
		return 255
	}
	return 1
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
