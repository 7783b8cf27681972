// Package measure turns labelled points into objects: their boxes, footprints, colours and contacts.
package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Survey measures a cloud as its points come by. Every source of points goes through it: call [Start],
// Begin, Add and Objects, then Release, which keeps its memory for the next.
type Survey struct {
	partition partition
	groups    []scene.Group // in order of id
	align     mgl64.Mat4

	tallies []tally // by part
	colored bool
	seen    int // points so far
	skipped int // those with a coordinate that is not finite

	sampler  sampler
	contacts contactGrid

	// The block of points at hand.
	aligned [blockPoints]pointcloud.Vec
	parts   [blockPoints]int32
	black   [blockPoints][3]uint8
}

// blockPoints is how many points are measured at a time, and stay in the first-level cache.
const blockPoints = 512

var surveys = sync.Pool{New: func() any { return new(Survey) }}

// Start returns a survey of points that lie in these segments, one for each.
func Start(segments []int) *Survey {
	s := surveys.Get().(*Survey)
	s.partition.reset(segments)
	return s
}

// Release ends the use of s.
func (s *Survey) Release() { surveys.Put(s) }

// HasPoints reports whether any point lies in the segment.
func (s *Survey) HasPoints(segment int) bool { return s.partition.partOf(segment) >= 0 }

// Seen returns the number of points that were added.
func (s *Survey) Seen() int { return s.seen }

// Scene measures a mesh in memory. Objects without vertices are left out, with a warning, and so
// are all of a mesh that lacks a segment for each vertex.
func Scene(m *scene.Mesh) (measured scene.Scene, warnings []string) {
	measured = scene.Scene{ID: m.ID, Type: m.Type}
	if len(m.Segments) != len(m.Mesh.Points) {
		return measured, nil
	}
	s := Start(m.Segments)
	defer s.Release()
	s.Begin(m.Groups, m.Alignment)
	s.Add(m.Mesh.Points, m.Mesh.Colors)
	measured.Objects, warnings = s.Objects(m.ID)
	return measured, warnings
}

// tally sums up some points, in the aligned frame.
type tally struct {
	box pointcloud.Box
	sum pointcloud.Vec
	rgb [3]int
	n   int
}

func emptyTally() tally {
	far := math.Inf(1)
	return tally{box: pointcloud.Box{Min: pointcloud.Vec{far, far, far}, Max: pointcloud.Vec{-far, -far, -far}}}
}

func (t *tally) merge(u *tally) {
	t.box, t.sum, t.n = t.box.Union(u.box), t.sum.Add(u.sum), t.n+u.n
	for k := range 3 {
		t.rgb[k] += u.rgb[k]
	}
}

// Begin takes the objects, and the matrix that aligns the points. The zero matrix acts as the identity.
func (s *Survey) Begin(groups []scene.Group, align mgl64.Mat4) {
	s.groups = slices.SortedStableFunc(slices.Values(groups), func(a, b scene.Group) int { return cmp.Compare(a.ID, b.ID) })
	s.partition.divide(s.groups)
	s.align, s.tallies, s.seen, s.skipped = cmp.Or(align, mgl64.Ident4()), s.tallies[:0], 0, 0
	for range s.partition.parts {
		s.tallies = append(s.tallies, emptyTally())
	}
	s.sampler.reset(s.partition.parts, len(s.partition.segments))
}

// Add aligns, tallies and samples the next points. Once there are more than segments, it only counts them.
func (s *Survey) Add(points []pointcloud.Vec, colors [][3]uint8) {
	first := s.seen
	if s.seen, s.colored = first+len(points), len(colors) > 0; s.seen > len(s.partition.segments) {
		return
	}
	for start := 0; start < len(points); start += blockPoints {
		n, rgb := min(blockPoints, len(points)-start), s.black[:]
		if s.colored {
			rgb = colors[start:]
		}
		s.partition.lookUp(s.parts[:n], first+start)
		transform(s.aligned[:n], points[start:], &s.align)
		s.tallyAll(s.aligned[:n], rgb, s.parts[:])
		s.sampler.draw(first+start, s.aligned[:n], rgb, s.parts[:])
	}
}

// transform fills aligned from the first of the points. On its own, the loop keeps the matrix in registers.
func transform(aligned, points []pointcloud.Vec, m *mgl64.Mat4) {
	xx, xy, xz, yx, yy, yz, zx, zy, zz := m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10]
	points = points[:len(aligned)]
	if xz == 0 && yz == 0 && zx == 0 && zy == 0 && zz == 1 { // a turn about z, as in ScanNet
		tx, ty, tz := m[12], m[13], m[14]
		for i := range aligned {
			x, y, q := points[i][0], points[i][1], &aligned[i]
			q[0], q[1], q[2] = xx*x+xy*y+tx, yx*x+yy*y+ty, points[i][2]+tz
		}
		return
	}
	for i := range aligned {
		x, y, z, q := points[i][0], points[i][1], points[i][2], &aligned[i]
		q[0] = xx*x + xy*y + xz*z + m[12]
		q[1] = yx*x + yy*y + yz*z + m[13]
		q[2] = zx*x + zy*y + zz*z + m[14]
	}
}

// tallyAll adds each point to the tally of its part. Few points lie outside the box of those before
// them, so the test for that is rarely guessed wrong; and it also catches NaN and infinity.
func (s *Survey) tallyAll(points []pointcloud.Vec, colors [][3]uint8, parts []int32) {
	tallies, colors, parts := s.tallies, colors[:len(points)], parts[:len(points)]
	for i := range points {
		t, c := &tallies[parts[i]], &colors[i]
		x, y, z, low, high := points[i][0], points[i][1], points[i][2], &t.box.Min, &t.box.Max
		if inside := x >= low[0] && x <= high[0] && y >= low[1] && y <= high[1] && z >= low[2] && z <= high[2]; !inside {
			if (x+y+z)*0 != 0 {
				s.skipped++
				continue
			}
			low[0], low[1], low[2] = min(low[0], x), min(low[1], y), min(low[2], z)
			high[0], high[1], high[2] = max(high[0], x), max(high[1], y), max(high[2], z)
		}
		t.n++
		t.sum[0] += x
		t.sum[1] += y
		t.sum[2] += z
		t.rgb[0] += int(c[0])
		t.rgb[1] += int(c[1])
		t.rgb[2] += int(c[2])
	}
}

// Objects returns the objects in order of id, and warns of the groups and points that were left out.
func (s *Survey) Objects(sceneID string) (objects []scene.Object, warnings []string) {
	if s.skipped > 0 {
		warnings = append(warnings, fmt.Sprintf("%s: points left out because a coordinate is NaN or infinite: %d", sceneID, s.skipped))
	}
	all := emptyTally()
	for i := range s.tallies {
		all.merge(&s.tallies[i])
	}
	s.contacts.reset(all.box)
	objects = make([]scene.Object, 0, len(s.groups))
	for i, g := range s.groups {
		if o, ok := s.object(g.ID, g.Label, s.partition.ofGroup[i]); ok {
			objects = append(objects, o)
		} else {
			warnings = append(warnings, fmt.Sprintf("%s: object %d (%s) has no vertices and is left out", sceneID, g.ID, g.Label))
		}
	}
	s.contacts.link(objects)
	return objects, warnings
}

// object measures the points of some distinct parts. It reports false if there are none.
func (s *Survey) object(id int, label string, parts []int32) (scene.Object, bool) {
	all := emptyTally()
	for _, part := range parts {
		all.merge(&s.tallies[part])
	}
	if all.n == 0 {
		return scene.Object{}, false
	}
	o := scene.Object{ID: id, Label: label, Box: all.box, Centroid: new(all.sum.Mul(1 / float64(all.n)))}
	if s.colored {
		o.RGB = new([3]uint8)
		for k, sum := range all.rgb {
			o.RGB[k] = uint8(sum / all.n) // rounded down, as NumPy's astype does
		}
	}
	s.summarize(&o, parts)
	return o, true
}

// Finite reports whether no coordinate of a point is NaN or infinite.
func Finite(p pointcloud.Vec) bool { return (p[0]+p[1]+p[2])*0 == 0 }
