package measure

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/scene"
)

// A partition sorts points into parts, so that each is measured once although objects may share
// segments: two points are in one part if the same objects hold them. Most objects are one part.
// It can be reused, and keeps its memory.
type partition struct {
	segments []int // of each point
	// The part of each segment that has points, plus one. Ids are mostly numbers of vertices, and so small.
	dense  []int32
	sparse map[int]int32

	parts   int       // part 0 is in no object
	ofGroup [][]int32 // the parts of each object, in order
}

// reset puts all the points in part 0.
func (p *partition) reset(segments []int) {
	p.segments, p.dense, p.sparse, p.parts = segments, p.dense[:0], map[int]int32{}, 1
	p.dense = append(p.dense, make([]int32, len(segments))...)
	dense := p.dense
	for _, segment := range segments {
		if uint(segment) < uint(len(dense)) {
			dense[segment] = 1
		} else {
			p.set(segment, 0)
			dense = p.dense
		}
	}
}

func (p *partition) set(segment int, part int32) {
	if uint(segment) >= uint(max(len(p.segments), 1<<22)) {
		p.sparse[segment] = part + 1
		return
	}
	p.dense = append(p.dense, make([]int32, max(segment+1-len(p.dense), 0))...)
	p.dense[segment] = part + 1
}

// partOf returns a segment's part, or -1 if it has no points.
func (p *partition) partOf(segment int) int32 {
	if uint(segment) < uint(len(p.dense)) {
		return p.dense[segment] - 1
	}
	return p.sparse[segment] - 1
}

// divide moves the segments of each group in turn out of their parts, into new ones.
func (p *partition) divide(groups []scene.Group) {
	var successor []int32 // of each part; one that is below first is left from an earlier group
	for _, g := range groups {
		first := int32(p.parts)
		successor = append(successor, make([]int32, p.parts-len(successor))...)
		for _, segment := range g.Segments {
			part := p.partOf(segment)
			if part < 0 || part >= first { // it has no points, or is listed twice
				continue
			}
			if successor[part] < first {
				successor[part] = int32(p.parts)
				p.parts++
			}
			if uint(segment) < uint(len(p.dense)) {
				p.dense[segment] = successor[part] + 1
			} else {
				p.set(segment, successor[part])
			}
		}
	}
	p.ofGroup = make([][]int32, len(groups))
	for i, g := range groups {
		var parts []int32
		for _, segment := range g.Segments {
			if part := p.partOf(segment); part >= 0 && (parts == nil || parts[len(parts)-1] != part) {
				parts = append(parts, part)
			}
		}
		slices.Sort(parts)
		p.ofGroup[i] = slices.Compact(parts)
	}
}

// lookUp fills parts with those of the points from first on.
func (p *partition) lookUp(parts []int32, first int) {
	dense := p.dense
	for i, segment := range p.segments[first:][:len(parts)] {
		if uint(segment) < uint(len(dense)) {
			parts[i] = dense[segment] - 1
		} else {
			parts[i] = p.sparse[segment] - 1
		}
	}
}
