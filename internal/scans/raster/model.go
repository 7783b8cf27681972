// Package raster draws a mesh as a pinhole camera sees it, with a depth buffer and one sample at the centre of each pixel.
// It is made for the thousands of frames of a walk. [pointcloud.Render] takes the smoother single pictures that people look at.
//
// Triangles are sorted into clusters, and a frame skips those outside its view. The rest are tested in homogeneous
// coordinates, which needs no clipping and leaves no crack along a shared edge. Both sides of a triangle are drawn.
// The inner loops are in kernels.go, and each has a vector twin that gives the same bits.
package raster

import (
	"math"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// lanes is the number of triangles in a cluster, one for each bit of a mask.
const lanes = 64

// Model is a mesh that is ready to be drawn. It never changes, and any number of [Canvas] values may share it.
type Model struct {
	mesh     *pointcloud.Mesh
	owners   []int32
	nOwners  int
	origin   pointcloud.Vec // corners are kept relative to it, so that single precision is enough
	order    []int32        // the faces, cluster by cluster
	clusters []cluster
	bounds   []bounds

	// What a pixel keeps: one more than its owner for counting, or than 4×face+corner for drawing.
	ownerTags, faceTags func() []tags
}

// A cluster holds triangles that lie near each other, by corner and then by axis. Unused lanes are zero, and draw nothing.
type cluster [3][3][lanes]float32

// tags has a number for each corner of a cluster's triangles. A pixel gets that of the corner that weighs most in it.
type tags [3][lanes]int32

type bounds struct{ center, half [3]float32 }

// NewModel prepares a mesh, which must not change afterwards. Owners is nil, or has for each point the number of its
// object, from 0, or -1 for none. Faces with a corner that is not finite are left out.
func NewModel(mesh *pointcloud.Mesh, owners []int32) *Model {
	m := &Model{mesh: mesh, owners: owners}
	for _, owner := range owners {
		m.nOwners = max(m.nOwners, int(owner)+1)
	}
	m.sortFaces()
	m.clusters = make([]cluster, (len(m.order)+lanes-1)/lanes)
	m.bounds = make([]bounds, len(m.clusters))
	points := make([][3]float32, len(mesh.Points))
	for i, p := range mesh.Points {
		points[i] = [3]float32{float32(p[0] - m.origin[0]), float32(p[1] - m.origin[1]), float32(p[2] - m.origin[2])}
	}
	parallel.For(len(m.clusters), func(i int) {
		c, faces := &m.clusters[i], m.facesOf(i)
		for lane, face := range faces {
			for corner, v := range &mesh.Faces[face] {
				p := &points[v]
				c[corner][0][lane], c[corner][1][lane], c[corner][2][lane] = p[0], p[1], p[2]
			}
		}
		m.bounds[i] = c.bounds(len(faces))
	})
	m.faceTags = sync.OnceValue(func() []tags {
		return m.tag(func(face int32, corner int) int32 { return 4*face + int32(corner) })
	})
	m.ownerTags = sync.OnceValue(func() []tags {
		return m.tag(func(face int32, corner int) int32 { return m.owner(mesh.Faces[face][corner]) })
	})
	return m
}

func (m *Model) facesOf(cluster int) []int32 {
	return m.order[cluster*lanes : min((cluster+1)*lanes, len(m.order))]
}

func (m *Model) owner(point int) int32 {
	if m.owners == nil {
		return -1
	}
	return m.owners[point]
}

func (m *Model) tag(of func(face int32, corner int) int32) []tags {
	all := make([]tags, len(m.clusters))
	parallel.For(len(all), func(i int) {
		for lane, face := range m.facesOf(i) {
			for corner := range 3 {
				all[i][corner][lane] = of(face, corner) + 1
			}
		}
	})
	return all
}

func (c *cluster) bounds(used int) (b bounds) {
	for axis := range 3 {
		low, high := c[0][axis][0], c[0][axis][0]
		for corner := range c {
			for _, v := range c[corner][axis][:used] {
				low, high = lesser(v, low), greater(v, high)
			}
		}
		b.center[axis], b.half[axis] = (low+high)/2, (high-low)/2+1e-3 // a millimetre covers all rounding
	}
	return b
}

// cellBits is the number of bits for each axis of the grid along which faces are sorted.
const cellBits = 10

// sortFaces sets the origin, and orders the faces along a Z curve through their first corners.
func (m *Model) sortFaces() {
	var sum, squares pointcloud.Vec
	var n float64
	for _, p := range m.mesh.Points {
		if measure.Finite(p) {
			sum, n = sum.Add(p), n+1
		}
	}
	m.origin = sum.Mul(1 / max(n, 1))
	for _, p := range m.mesh.Points {
		if d := p.Sub(m.origin); measure.Finite(p) {
			squares = squares.Add(pointcloud.Vec{d[0] * d[0], d[1] * d[1], d[2] * d[2]})
		}
	}
	// The grid reaches four standard deviations each way, so that a stray point does not coarsen it.
	const cells, notFinite = 1 << cellBits, math.MaxUint32
	scale := cells / (8*math.Sqrt(max(squares[0], squares[1], squares[2])/max(n, 1)) + 1e-9)
	keys := make([]uint32, len(m.mesh.Points))
	for i, p := range m.mesh.Points {
		if !measure.Finite(p) {
			keys[i] = notFinite
			continue
		}
		for axis := range p {
			keys[i] |= spread(uint32(min(max(int((p[axis]-m.origin[axis])*scale+cells/2), 0), cells-1))) << axis
		}
	}
	keyed := make([]uint64, 0, len(m.mesh.Faces))
	for i, f := range m.mesh.Faces {
		if keys[f[0]]|keys[f[1]]|keys[f[2]] != notFinite {
			keyed = append(keyed, uint64(keys[f[0]])<<32|uint64(i))
		}
	}
	spare := make([]uint64, len(keyed))
	for shift := 32; shift < 32+3*cellBits; shift += cellBits { // a radix sort
		var starts [cells + 1]int32
		for _, k := range keyed {
			starts[k>>shift%cells+1]++
		}
		for i := range cells {
			starts[i+1] += starts[i]
		}
		for _, k := range keyed {
			spare[starts[k>>shift%cells]] = k
			starts[k>>shift%cells]++
		}
		keyed, spare = spare, keyed
	}
	m.order = make([]int32, len(keyed))
	for i, k := range keyed {
		m.order[i] = int32(uint32(k))
	}
}

// spread moves bit i of a ten-bit number to bit 3i.
func spread(v uint32) uint32 {
	v = (v | v<<16) & 0x030000ff
	v = (v | v<<8) & 0x0300f00f
	v = (v | v<<4) & 0x030c30c3
	return (v | v<<2) & 0x09249249
}
