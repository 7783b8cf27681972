package mesh

import (
	"iter"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

const runLength = 512

// runs holds a box around each runLength vertices, or faces, of the source. A scan lists neighbours
// together, so a search skips most runs, and yet meets the rest in the file's order.
type runs []pointcloud.Box

// newRuns indexes n things. box gives the box around those from start up to end.
func newRuns(n int, box func(start, end int) pointcloud.Box) runs {
	boxes := make(runs, (n+runLength-1)/runLength)
	parallel.For(len(boxes), func(i int) { boxes[i] = box(i*runLength, min(n, (i+1)*runLength)) })
	return boxes
}

// near yields the numbers, below n, of the things that may reach into the box.
func (boxes runs) near(b pointcloud.Box, n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for run, box := range boxes {
			if box.Overlap(b) < 0 {
				continue
			}
			for i := run * runLength; i < min(n, (run+1)*runLength); i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
}

// stretch widens a box to hold p.
func stretch(b *pointcloud.Box, p vec) {
	if !b.Contains(p) {
		*b = b.Union(pointcloud.Box{Min: p, Max: p})
	}
}

// index prepares the searches, and finds the room's bounds.
func (r *room) index() {
	faces := r.source.Mesh.Faces
	r.vertexRuns = newRuns(len(r.points), func(start, end int) pointcloud.Box { return pointcloud.Bounds(r.points[start:end]) })
	r.faceRuns = newRuns(len(faces), func(start, end int) pointcloud.Box {
		first := r.points[faces[start][0]]
		box := pointcloud.Box{Min: first, Max: first}
		for _, f := range faces[start:end] {
			for _, v := range f {
				stretch(&box, r.points[v])
			}
		}
		return box
	})
	r.bounds = r.vertexRuns[0]
	for _, box := range r.vertexRuns {
		r.bounds = r.bounds.Union(box)
	}
}

// within lists the remaining vertices in a box, in order.
func (r *room) within(b pointcloud.Box) []int {
	return r.withinThat(b, func(int) bool { return true })
}

// withinThat is within for the vertices that pass a test.
func (r *room) withinThat(b pointcloud.Box, keep func(v int) bool) (vertices []int) {
	try := func(v int) {
		if !r.gone[v] && keep(v) && b.Contains(r.points[v]) {
			vertices = append(vertices, v)
		}
	}
	old := len(r.source.Mesh.Points)
	for v := range r.vertexRuns.near(b, old) {
		try(v)
	}
	for v := old; v < len(r.points); v++ {
		try(v)
	}
	return vertices
}

// facesNear yields, in order, the faces that reach into a box, and some others. Lost ones are among them.
func (r *room) facesNear(b pointcloud.Box) iter.Seq[[3]int] {
	return func(yield func([3]int) bool) {
		old := r.source.Mesh.Faces
		for i := range r.faceRuns.near(b, len(old)) {
			if !r.cut[i] && !yield(old[i]) {
				return
			}
		}
		for _, f := range r.newFaces {
			if !yield(f) {
				return
			}
		}
	}
}

// partsWithin groups the remaining vertices that pass a test by the edges that join them, and returns
// the groups that lie wholly in the zone, in the order of their first vertices.
func (r *room) partsWithin(zone pointcloud.Box, keep func(v int) bool) (parts [][]int) {
	// The vertices are nodes from 1 up. Node 0 stands for all that is outside the zone.
	vertices := r.withinThat(zone, keep)
	node, parent := make([]int32, len(r.points)), make([]int32, len(vertices)+1)
	for i, v := range vertices {
		node[v], parent[i+1] = int32(i+1), int32(i+1)
	}
	root := func(n int32) int32 {
		for parent[n] != n {
			parent[n], n = parent[parent[n]], parent[parent[n]]
		}
		return n
	}
	for f := range r.facesNear(zone) {
		for k, v := range f {
			if w := f[(k+1)%3]; keep(v) && keep(w) && !r.lost(f) {
				a, b := root(node[v]), root(node[w])
				parent[max(a, b)] = min(a, b)
			}
		}
	}
	position := make([]int, len(parent))
	for _, v := range vertices {
		first := root(node[v])
		if first == 0 {
			continue
		}
		if first == node[v] {
			position[first], parts = len(parts), append(parts, nil)
		}
		parts[position[first]] = append(parts[position[first]], v)
	}
	return parts
}
