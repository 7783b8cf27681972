package raster

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/dataset"
)

// Canvas draws one frame at a time, and allocates nothing once it has drawn one of the size. Each goroutine needs its own.
type Canvas struct {
	// What [Canvas.Draw] last drew, with one value a pixel, row by row.
	Width, Height int
	Depth         []float32 // metres along the camera's z; 0 where there is nothing, as from a sensor
	Face          []int32   // an index into the mesh's Faces, or -1
	Point         []int32   // the corner of that face that weighs most, as an index into Points, or -1

	model   *Model
	kernels kernels
	lens    lens
	batch   batch
	tiles   []tile // empty between frames
	counts  []int32

	pose   mgl64.Mat4 // of the last Draw
	camera dataset.Intrinsics
}

// NewCanvas returns an empty canvas for the model.
func (m *Model) NewCanvas() *Canvas {
	return &Canvas{model: m, kernels: available[len(available)-1], counts: make([]int32, m.nOwners+1)}
}

// Count returns how many pixels show each owner, from a valid camera whose pose takes its coordinates to the mesh's.
// They are the pixels that [Canvas.Draw] would give it, found much faster. The next call reuses the slice.
func (c *Canvas) Count(pose mgl64.Mat4, k dataset.Intrinsics) []int32 {
	c.rasterise(pose, k, c.model.ownerTags())
	clear(c.counts)
	c.kernels.tally(c.tiles, c.counts)
	return c.counts[1:]
}

// Draw fills the canvas's buffers, from a valid camera whose pose takes its coordinates to the mesh's.
func (c *Canvas) Draw(pose mgl64.Mat4, k dataset.Intrinsics) {
	c.rasterise(pose, k, c.model.faceTags())
	c.Width, c.Height, c.pose, c.camera = k.Width, k.Height, pose, k
	n := k.Width * k.Height
	c.Depth, c.Face, c.Point = resized(c.Depth, n), resized(c.Face, n), resized(c.Point, n)
	faces := c.model.mesh.Faces
	for y := range k.Height {
		row := c.tiles[y/tileSide*int(c.lens.columns):]
		depths, face, point := c.Depth[y*k.Width:][:k.Width], c.Face[y*k.Width:][:k.Width], c.Point[y*k.Width:][:k.Width]
		for x := range depths {
			t, i := &row[uint(x)/tileSide], uint(y)%tileSide*tileSide+uint(x)%tileSide
			if tag := t.tag[i] - 1; tag >= 0 {
				depths[x], face[x], point[x] = 1/t.nearness[i], tag>>2, int32(faces[tag>>2][tag&3])
			} else {
				depths[x], face[x], point[x] = 0, -1, -1
			}
		}
	}
	clear(c.tiles)
}

// Owner returns the owner of a drawn pixel, given as y×Width+x, or -1.
func (c *Canvas) Owner(pixel int) int32 {
	if c.Point[pixel] < 0 {
		return -1
	}
	return c.model.owner(int(c.Point[pixel]))
}

func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// rasterise draws into the tiles.
func (c *Canvas) rasterise(pose mgl64.Mat4, k dataset.Intrinsics, tagged []tags) {
	m, l := c.model, &c.lens
	l.aim(mgl64.Translate3D(-m.origin[0], -m.origin[1], -m.origin[2]).Mul4(pose).Inv(), k)
	c.tiles = resized(c.tiles, int(l.columns)*((k.Height+tileSide-1)/tileSide))
	view := l.frustum()
	for i := range m.bounds {
		if !view.meets(&m.bounds[i]) {
			continue
		}
		live, cut := c.kernels.setUp(&c.batch, &m.clusters[i], l)
		for ; cut != 0; cut &= cut - 1 {
			if lane := bits.TrailingZeros64(cut); c.batch.boundCut(lane, &m.clusters[i], l) {
				live |= 1 << lane
			}
		}
		if live != 0 {
			c.kernels.fill(c.tiles, l, &c.batch, &tagged[i], live)
		}
	}
}

// aim points the lens. Its pixel (0, 0) is the corner of a tile near the picture's middle, which keeps the numbers small.
func (l *lens) aim(toCamera mgl64.Mat4, k dataset.Intrinsics) {
	x, y := k.Width/2/tileSide*tileSide, k.Height/2/tileSide*tileSide
	for j := range 4 {
		z := toCamera.At(2, j)
		l.rows[0][j] = float32(k.Fx*toCamera.At(0, j) + (k.Cx-float64(x))*z)
		l.rows[1][j] = float32(k.Fy*toCamera.At(1, j) + (k.Cy-float64(y))*z)
		l.rows[2][j] = float32(z)
	}
	l.low, l.high = [2]float32{float32(-x), float32(-y)}, [2]float32{float32(k.Width - 1 - x), float32(k.Height - 1 - y)}
	l.columns = int32((k.Width + tileSide - 1) / tileSide)
	l.middle = int32(y/tileSide)*l.columns + int32(x/tileSide)
}

// A frustum is the planes that bound a view, with their normals inwards.
type frustum [5]struct {
	plane [4]float32
	reach [3]float32 // the normal's absolute values
}

func (l *lens) frustum() (f frustum) {
	for j, z := range l.rows[2] {
		for axis := range 2 {
			f[2*axis].plane[j] = l.rows[axis][j] - (l.low[axis]-1)*z
			f[2*axis+1].plane[j] = (l.high[axis]+1)*z - l.rows[axis][j]
		}
		f[4].plane[j] = z
	}
	for i := range f {
		for j := range f[i].reach {
			f[i].reach[j] = float32(math.Abs(float64(f[i].plane[j])))
		}
	}
	return f
}

// meets is false only for a box that is wholly out of view.
func (f *frustum) meets(b *bounds) bool {
	for i := range f {
		p, r := &f[i].plane, &f[i].reach
		if p[0]*b.center[0]+p[1]*b.center[1]+p[2]*b.center[2]+p[3]+(r[0]*b.half[0]+r[1]*b.half[1]+r[2]*b.half[2]) < 0 {
			return false
		}
	}
	return true
}

// boundCut bounds the part of a triangle that lies beyond the near plane, and reports whether it may cover a pixel.
func (b *batch) boundCut(lane int, c *cluster, l *lens) bool {
	corners := [3]vec{l.project(c, 0, lane), l.project(c, 1, lane), l.project(c, 2, lane)}
	for axis := range 2 {
		low, high := float32(math.Inf(1)), float32(math.Inf(-1))
		for i, p := range corners {
			if p[2] >= near {
				low, high = min(low, p[axis]/p[2]), max(high, p[axis]/p[2])
			}
			if q := corners[(i+1)%3]; p[2] < near != (q[2] < near) {
				at := (p[axis] + (near-p[2])/(q[2]-p[2])*(q[axis]-p[axis])) / near
				low, high = min(low, at), max(high, at)
			}
		}
		if !b.bound(axis, lane, low-1, high+1, l) { // so near the eye, rounding is worth part of a pixel
			return false
		}
	}
	b.nearest[lane] = 1 / near
	return true
}
