package files

import (
	"fmt"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// ReadPoints reads a NumPy array whose rows are x, y, z, then perhaps red, green, blue, then
// anything. It takes the colours if those plainly run from 0 to 1 or from 0 to 255.
// Negative values may be normals, or colours centred on a mean that the file does not give.
func ReadPoints(path string) (*pointcloud.Mesh, error) { return readPoints(path, 0) }

// ReadPointsToDraw is like [ReadPoints], but also takes colours that run from -1 to 1, which a picture can risk.
func ReadPointsToDraw(path string) (*pointcloud.Mesh, error) { return readPoints(path, -1) }

func readPoints(path string, lowest float64) (*pointcloud.Mesh, error) {
	a, err := pointcloud.ReadTypedNPY(path)
	if err != nil {
		return nil, err
	}
	return pointsOf(path, a, lowest)
}

// PointsOf is like [ReadPointsToDraw], for an array that was read from the path.
func PointsOf(path string, a pointcloud.TypedArray) (*pointcloud.Mesh, error) {
	return pointsOf(path, a, -1)
}

func pointsOf(path string, a pointcloud.TypedArray, lowest float64) (*pointcloud.Mesh, error) {
	if len(a.Shape) != 2 || a.Shape[1] < 3 {
		return nil, fmt.Errorf("%s: shape is %v; expected a row of x, y, z and optionally red, green, blue per point", path, a.Shape)
	}
	width := a.Shape[1]
	mesh := &pointcloud.Mesh{Points: make([]pointcloud.Vec, a.Shape[0])}
	for i := range mesh.Points {
		mesh.Points[i] = pointcloud.Vec(a.Values[i*width:])
	}
	if black, white, ok := ColorRange(a); ok && black >= lowest {
		mesh.Colors = make([][3]uint8, a.Shape[0])
		for i := range mesh.Colors {
			for k, v := range a.Values[i*width+3:][:3] {
				mesh.Colors[i][k] = uint8(math.Round((v - black) * (255 / (white - black))))
			}
		}
	}
	return mesh, nil
}

// ColorRange returns the narrowest of the usual scales that holds columns 3 to 5.
func ColorRange(a pointcloud.TypedArray) (black, white float64, ok bool) {
	const slack = 0.001 // of a fraction that was stored in half precision
	if a.Shape[1] < 6 {
		return 0, 0, false
	}
	low, high := 0.0, 0.0
	for row := range slices.Chunk(a.Values, a.Shape[1]) {
		low, high = min(low, row[3], row[4], row[5]), max(high, row[3], row[4], row[5])
	}
	for _, scale := range [][2]float64{{0, 1}, {0, 255}, {-1, 1}} {
		if low >= scale[0] && high <= scale[1]+slack {
			return scale[0], scale[1], true
		}
	}
	return 0, 0, false
}
