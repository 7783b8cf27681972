package explorer

import (
	"encoding/base64"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

const (
	finestCell = 0.025 // metres
	mostCells  = 1000  // along an axis, so that a cell's index fits in 30 bits
	headroom   = 2.2   // metres above the floor; what is higher is cut away
	cloudFrame = 128   // bytes that a cloud's other fields take in JSON, at most
)

// A cloud is the cubic cells of a grid that hold points, each with their mean colour.
type cloud struct {
	Origin [3]int `json:"origin"` // the grid's least corner, in millimetres
	Cell   int    `json:"cell"`   // a cell's side, in millimetres
	Shape  [3]int `json:"shape"`  // cells along x, y and z
	// Cells holds them in order of their index, x + nx·(y + ny·z): the step from the last index as a
	// varint, then the colour as little-endian RGB565.
	Cells []byte `json:"cells"`
}

// pack thins a mesh until it takes at most size bytes in JSON. It returns nil if no point is finite.
func pack(mesh *pointcloud.Mesh, size int) *cloud {
	points, colors := belowCeiling(mesh)
	if len(points) == 0 {
		return nil
	}
	bounds := pointcloud.Bounds(points)
	extent := bounds.Size()
	cell := max(finestCell, slices.Max(extent[:])/mostCells)
	for {
		c := grid(points, colors, bounds, int(math.Ceil(1000*cell)))
		excess := float64(base64.StdEncoding.EncodedLen(len(c.Cells))+cloudFrame) / float64(size)
		if excess <= 1 {
			return c
		}
		cell *= 1.03 * math.Sqrt(excess) // the points lie on surfaces
	}
}

// belowCeiling returns the finite points up to headroom above the floor, which is taken to be at the
// first percentile of height. Points without a colour are shaded by their height.
func belowCeiling(mesh *pointcloud.Mesh) (points []pointcloud.Vec, colors [][3]uint8) {
	const farthest = 1e9 // metres; NaN fails the comparison too
	usable := func(p pointcloud.Vec) bool { return p.Len() < farthest }
	heights := lo.FilterMap(mesh.Points, func(p pointcloud.Vec, _ int) (float64, bool) { return p.Z(), usable(p) })
	if len(heights) == 0 {
		return nil, nil
	}
	slices.Sort(heights)
	floor := heights[len(heights)/100]
	for i, p := range mesh.Points {
		if !usable(p) || p.Z() > floor+headroom {
			continue
		}
		points = append(points, p)
		if len(mesh.Colors) > 0 {
			colors = append(colors, mesh.Colors[i])
		} else {
			grey := uint8(210 - 130*max(p.Z()-floor, 0)/headroom)
			colors = append(colors, [3]uint8{grey, grey, grey})
		}
	}
	return points, colors
}

// grid gathers points into cells whose side is given in millimetres.
func grid(points []pointcloud.Vec, colors [][3]uint8, bounds pointcloud.Box, cell int) *cloud {
	c := &cloud{Cell: cell}
	millimetres := func(metres float64) int { return int(math.Floor(1000 * metres)) }
	along := func(p pointcloud.Vec, axis int) int { return (millimetres(p[axis]) - c.Origin[axis]) / cell }
	for axis := range 3 {
		c.Origin[axis] = millimetres(bounds.Min[axis])
		c.Shape[axis] = along(bounds.Max, axis) + 1
	}
	sums := map[int][4]int{} // red, green, blue and count
	for i, p := range points {
		index := along(p, 0) + c.Shape[0]*(along(p, 1)+c.Shape[1]*along(p, 2))
		s, rgb := sums[index], colors[i]
		sums[index] = [4]int{s[0] + int(rgb[0]), s[1] + int(rgb[1]), s[2] + int(rgb[2]), s[3] + 1}
	}
	last := 0
	for _, index := range slices.Sorted(maps.Keys(sums)) {
		s := sums[index]
		c.Cells = binary.AppendUvarint(c.Cells, uint64(index-last))
		c.Cells = binary.LittleEndian.AppendUint16(c.Cells, uint16((s[0]/s[3]>>3)<<11|(s[1]/s[3]>>2)<<5|s[2]/s[3]>>3))
		last = index
	}
	return c
}
