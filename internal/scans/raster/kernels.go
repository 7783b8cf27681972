package raster

import (
	"math"
	"math/bits"
)

// The code in this file defines the result. Each product is converted explicitly, which forbids fusing it with a sum,
// and the vector kernels keep the same order of operations.

const (
	tileSide = 4
	near     = 0.01     // metres; what lies nearer may be left out
	slack    = 1.0 / 64 // pixels around a triangle's bounds, for the rounding of its corners
)

// A tile is a square of pixels, row by row. The zero value shows nothing.
type tile struct {
	nearness [tileSide * tileSide]float32 // 1/depth
	tag      [tileSide * tileSide]int32
}

// A lens takes a point to (x×depth, y×depth, depth), where x and y are pixels from the corner of the middle tile.
type lens struct {
	rows            [3][4]float32
	low, high       [2]float32 // the picture's first and last column and row
	columns, middle int32      // the tiles in a row, and the index of the middle one
}

// A batch is a cluster as one camera sees it. A line (a, b, c) has the value ax + (by + c) at a pixel.
type batch struct {
	// Each edge's line is positive inside, and in proportion to the weight of the opposite corner.
	edges     [3][3][lanes]float32
	nearness  [3][lanes]float32
	nearest   [lanes]float32 // a cap on nearness, whose line is unsteady in a triangle that is seen edge on
	low, high [2][lanes]int32
}

// kernels are one processor's inner loops.
type kernels struct {
	name string
	// setUp fills a batch. A live triangle may cover a pixel. One that the near plane cuts still lacks its bounds and its cap.
	setUp func(b *batch, c *cluster, l *lens) (live, cut uint64)
	// fill draws the live triangles, in order.
	fill func(tiles []tile, l *lens, b *batch, t *tags, live uint64)
	// tally adds the pixels to the counts of their tags, and empties the tiles.
	tally func(tiles []tile, counts []int32)
}

// available lists the kernels that this processor can run, the fastest last.
var available = append([]kernels{{"portable", setUp, fill, tally}}, vectorKernels()...)

type vec [3]float32

func (l *lens) project(c *cluster, corner, lane int) (p vec) {
	x, y, z := c[corner][0][lane], c[corner][1][lane], c[corner][2][lane]
	for i := range p {
		r := &l.rows[i]
		p[i] = float32(r[0]*x) + float32(r[1]*y) + float32(r[2]*z) + r[3]
	}
	return p
}

// cross changes only its sign when p and q are swapped, so two triangles agree on the edge that they share.
func cross(p, q vec) vec {
	return vec{float32(p[1]*q[2]) - float32(p[2]*q[1]), float32(p[2]*q[0]) - float32(p[0]*q[2]), float32(p[0]*q[1]) - float32(p[1]*q[0])}
}

func (p vec) sub(q vec) vec { return vec{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }

// lesser and greater give b if either is NaN, as the processor's instructions do.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func setUp(b *batch, c *cluster, l *lens) (live, cut uint64) {
	for lane := range lanes {
		p := [3]vec{l.project(c, 0, lane), l.project(c, 1, lane), l.project(c, 2, lane)}
		whole := p[0][2] >= near && p[1][2] >= near && p[2][2] >= near
		if whole {
			r0, r1, r2 := 1/p[0][2], 1/p[1][2], 1/p[2][2]
			covers := true
			for axis := 0; axis < 2 && covers; axis++ {
				u, v, w := float32(p[0][axis]*r0), float32(p[1][axis]*r1), float32(p[2][axis]*r2)
				covers = b.bound(axis, lane, lesser(lesser(u, v), w)-slack, greater(greater(u, v), w)+slack, l)
			}
			if !covers {
				continue
			}
			b.nearest[lane] = greater(greater(r0, r1), r2)
		} else if !(p[0][2] >= near || p[1][2] >= near || p[2][2] >= near) {
			continue
		}
		normal := cross(p[1].sub(p[0]), p[2].sub(p[0]))
		volume := float32(normal[0]*p[0][0]) + float32(normal[1]*p[0][1]) + float32(normal[2]*p[0][2])
		if !(volume > 0 || volume < 0) {
			continue
		}
		sign, scale := math.Float32bits(volume)&(1<<31), 1/volume
		for i := range 3 {
			for j, v := range cross(p[(i+1)%3], p[(i+2)%3]) {
				b.edges[i][j][lane] = math.Float32frombits(math.Float32bits(v) ^ sign)
			}
			b.nearness[i][lane] = normal[i] * scale
		}
		if whole {
			live |= 1 << lane
		} else {
			cut |= 1 << lane
		}
	}
	return live, cut
}

// bound sets a triangle's first and last pixel along an axis, and reports whether there is one.
func (b *batch) bound(axis, lane int, low, high float32, l *lens) bool {
	first, last := math.Ceil(float64(greater(l.low[axis], low))), math.Floor(float64(lesser(l.high[axis], high)))
	b.low[axis][lane], b.high[axis][lane] = int32(first), int32(last)
	return first <= last
}

// fill walks each row's pixels from the first that is inside to the last. Rounding keeps each edge's line monotonic,
// so they are one run, and the same pixels as testing all of them would find.
//
//nolint:gocognit // The innermost loop of the portable path, where a call costs time.
func fill(tiles []tile, l *lens, b *batch, t *tags, live uint64) {
	for ; live != 0; live &= live - 1 {
		i := bits.TrailingZeros64(live) % lanes
		a0, a1, a2, an := b.edges[0][0][i], b.edges[1][0][i], b.edges[2][0][i], b.nearness[0][i]
		first, last, nearest := int(b.low[0][i]), int(b.high[0][i]), b.nearest[i]
		tag0, mixed := t[0][i], t[0][i] != t[1][i] || t[0][i] != t[2][i]
		firstX := float32(first)
		for row, y := int(b.low[1][i]), float32(b.low[1][i]); row <= int(b.high[1][i]); row, y = row+1, y+1 {
			start := int(l.middle) + row>>2*int(l.columns)
			c0 := float32(b.edges[0][1][i]*y) + b.edges[0][2][i]
			c1 := float32(b.edges[1][1][i]*y) + b.edges[1][2][i]
			c2 := float32(b.edges[2][1][i]*y) + b.edges[2][2][i]
			cn := float32(b.nearness[1][i]*y) + b.nearness[2][i]
			entered := false
			for column, x := first, firstX; column <= last; column, x = column+1, x+1 {
				w0, w1, w2 := float32(a0*x)+c0, float32(a1*x)+c1, float32(a2*x)+c2
				if !(w0 >= 0 && w1 >= 0 && w2 >= 0) {
					if entered {
						break
					}
					continue
				}
				entered = true
				at, pixel := &tiles[start+column>>2], row&3*tileSide+column&3
				if nearness := lesser(nearest, float32(an*x)+cn); nearness > at.nearness[pixel] {
					tag := tag0
					if mixed && w1 > w0 {
						tag = t[1][i]
					}
					if mixed && w2 > w0 && w2 > w1 {
						tag = t[2][i]
					}
					at.nearness[pixel], at.tag[pixel] = nearness, tag
				}
			}
		}
	}
}

func tally(tiles []tile, counts []int32) {
	for i := range tiles {
		t := &tiles[i].tag
		if first := t[0]; *(*[15]int32)(t[:15]) == *(*[15]int32)(t[1:]) {
			counts[first] += int32(len(t))
		} else {
			for _, tag := range t {
				counts[tag]++
			}
		}
		tiles[i] = tile{}
	}
}
