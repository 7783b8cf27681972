package scannet

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// survey measures a cloud whose points each carry a key: a segment id or an instance id. Every
// source of points goes through it. An object is one key or several, and objects may share keys.
// A survey can be reused, and keeps its memory.
type survey struct {
	tallies []tally
	dense   []int32     // for a small key, 1 + the position of its tally, or 0
	sparse  map[int]int // the same for other keys
	colored bool
	skipped int // points with a coordinate that is not finite

	sampler
	contacts contactGrid
}

const (
	maxDenseKey = 1 << 22
	blockPoints = 256 // so many are aligned at a time, and stay in the first-level cache
)

// tally sums up some points, in the aligned frame.
type tally struct {
	n int
	// The corners of the box, through flip: integers compare without a branch to mispredict.
	low, high [3]int64
	sum       pointcloud.Vec
	rgb       [3]int
}

func emptyTally() tally {
	const top, bottom = math.MaxInt64, math.MinInt64
	return tally{low: [3]int64{top, top, top}, high: [3]int64{bottom, bottom, bottom}}
}

// measure aligns and tallies the points in one pass, and samples them in another. keys has one entry per point.
func (s *survey) measure(cloud *pointcloud.Mesh, keys []int, align *mgl64.Mat4) {
	clear(s.dense)
	s.tallies, s.sparse, s.colored, s.skipped = s.tallies[:0], map[int]int{}, len(cloud.Colors) > 0, 0
	var block [blockPoints]pointcloud.Vec
	for start := 0; start < len(keys); start += blockPoints {
		aligned := block[:min(blockPoints, len(keys)-start)]
		transform(aligned, cloud.Points[start:], align)
		s.tallyAll(aligned, keys[start:], cloud.Colors[min(start, len(cloud.Colors)):])
	}
	all := emptyTally()
	for i := range s.tallies {
		all.merge(&s.tallies[i])
	}
	s.contacts.reset(all.box())
	s.draw(cloud, keys, align)
}

// transform fills aligned from the first of the points. On its own, the loop keeps the matrix in registers.
func transform(aligned, points []pointcloud.Vec, m *mgl64.Mat4) {
	xx, xy, xz, yx, yy, yz, zx, zy, zz := m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10]
	points = points[:len(aligned)]
	for i := range aligned {
		x, y, z, q := points[i][0], points[i][1], points[i][2], &aligned[i]
		q[0] = xx*x + xy*y + xz*z + m[12]
		q[1] = yx*x + yy*y + yz*z + m[13]
		q[2] = zx*x + zy*y + zz*z + m[14]
	}
}

// tallyAll adds each point to the tally of its key.
func (s *survey) tallyAll(points []pointcloud.Vec, keys []int, colors [][3]uint8) {
	var block [blockPoints]int32
	positions := block[:len(points)]
	for i, key := range keys[:len(points)] {
		switch p := &points[i]; {
		case (p[0]+p[1]+p[2])*0 != 0:
			s.skipped++
		case uint(key) < uint(len(s.dense)) && s.dense[key] != 0:
			positions[i] = s.dense[key]
		default:
			positions[i] = int32(s.findOrAdd(key))
		}
	}
	tallies := s.tallies
	for i, at := range positions {
		if at == 0 {
			continue
		}
		t, p := &tallies[at-1], &points[i]
		t.n++
		t.add(0, p[0])
		t.add(1, p[1])
		t.add(2, p[2])
		if i < len(colors) {
			c := &colors[i]
			t.rgb[0] += int(c[0])
			t.rgb[1] += int(c[1])
			t.rgb[2] += int(c[2])
		}
	}
}

func (t *tally) add(axis int, v float64) {
	t.sum[axis] += v
	rank := flip(int64(math.Float64bits(v)))
	t.low[axis], t.high[axis] = min(t.low[axis], rank), max(t.high[axis], rank)
}

// flip turns the bits of a float into an integer of the same order, and back.
func flip(bits int64) int64 { return bits ^ int64(uint64(bits>>63)>>1) }

func (t *tally) merge(u *tally) {
	t.n += u.n
	for k := range 3 {
		t.low[k], t.high[k] = min(t.low[k], u.low[k]), max(t.high[k], u.high[k])
		t.sum[k] += u.sum[k]
		t.rgb[k] += u.rgb[k]
	}
}

func (t *tally) box() (b pointcloud.Box) {
	for k := range 3 {
		b.Min[k], b.Max[k] = math.Float64frombits(uint64(flip(t.low[k]))), math.Float64frombits(uint64(flip(t.high[k])))
	}
	return b
}

// position returns 1 + the position of a key's tally, or 0 if no point has that key.
func (s *survey) position(key int) int {
	if key >= 0 && key < len(s.dense) {
		return int(s.dense[key])
	}
	return s.sparse[key]
}

// find returns the tally of a key, or nil if no point has that key.
func (s *survey) find(key int) *tally {
	at := s.position(key)
	if at == 0 {
		return nil
	}
	return &s.tallies[at-1]
}

// findOrAdd is like position, but starts a tally for a new key.
func (s *survey) findOrAdd(key int) int {
	if at := s.position(key); at != 0 {
		return at
	}
	s.tallies = append(s.tallies, emptyTally())
	if key >= 0 && key < maxDenseKey {
		s.dense = append(s.dense, make([]int32, max(key+1-len(s.dense), 0))...)
		s.dense[key] = int32(len(s.tallies))
	} else {
		s.sparse[key] = len(s.tallies)
	}
	return len(s.tallies)
}

// object measures the points that have any of the keys, which must be distinct. It reports false
// if there are none. Once every object is measured, contacts.link tells which touch.
func (s *survey) object(id int, label string, keys ...int) (scene.Object, bool) {
	all := emptyTally()
	for _, key := range keys {
		if t := s.find(key); t != nil {
			all.merge(t)
		}
	}
	if all.n == 0 {
		return scene.Object{}, false
	}
	n := float64(all.n)
	o := scene.Object{ID: id, Label: label, Box: all.box(), Centroid: new(all.sum.Mul(1 / n))}
	if s.colored {
		o.RGB = new([3]uint8)
		for k, sum := range all.rgb {
			o.RGB[k] = uint8(sum / all.n) // rounded down, as NumPy's astype does
		}
	}
	s.summarize(&o, keys)
	return o, true
}

// warnings reports the points that were left out.
func (s *survey) warnings(sceneID string) []string {
	if s.skipped == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: points left out because a coordinate is NaN or infinite: %d", sceneID, s.skipped)}
}
