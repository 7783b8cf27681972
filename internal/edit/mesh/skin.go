package mesh

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The edits reason about faces, so a cloud is given some: a skin of small triangles between
// neighbouring points. They may overlap, and are never written.

const (
	skinKey    = "skin" // in the Meta of a scan whose faces are ours
	neighbours = 16
)

func isCloud(scan *scene.Mesh) bool { return scan.Meta[skinKey] != "" }

// withSkin returns a labelled cloud with faces, and without the points that are not finite.
func withSkin(scan *scene.Mesh) *scene.Mesh {
	s := *scan
	s.Mesh, s.Segments, s.Meta = pointcloud.Mesh{}, nil, map[string]string{skinKey: "estimated"}
	var points []vec
	for v, p := range scan.Aligned().Points {
		if !measure.Finite(p) {
			continue
		}
		points, s.Mesh.Points, s.Segments = append(points, p), append(s.Mesh.Points, scan.Mesh.Points[v]), append(s.Segments, scan.Segments[v])
		if len(scan.Mesh.Colors) > 0 {
			s.Mesh.Colors = append(s.Mesh.Colors, scan.Mesh.Colors[v])
		}
	}
	if len(points) > neighbours && pointcloud.Bounds(points).Size().Len() < maxSpan {
		k := newSkin(points)
		k.orient()
		s.Mesh.Faces = k.faces()
	}
	return &s
}

type cell = [3]int32

func cellOf(p vec, size float64) cell {
	return cell{int32(math.Floor(p[0] / size)), int32(math.Floor(p[1] / size)), int32(math.Floor(p[2] / size))}
}

type skin struct {
	points  []vec
	size    float64   // of a cell, which holds some six points
	order   []int     // of the points, cell by cell
	near    [][]int32 // each point's nearest others
	normals []vec
}

func newSkin(points []vec) *skin {
	k := &skin{points: points, size: 0.1, near: make([][]int32, len(points)), normals: make([]vec, len(points))}
	cells := k.cells()
	for range 2 {
		k.size = max(0.01, min(0.25, k.size*math.Sqrt(6*float64(len(cells))/float64(len(points)))))
		cells = k.cells()
	}
	keys := slices.SortedFunc(maps.Keys(cells), func(a, b cell) int {
		return cmp.Or(cmp.Compare(a[0]>>3, b[0]>>3), cmp.Compare(a[1]>>3, b[1]>>3), slices.Compare(a[:], b[:]))
	})
	parallel.For(len(keys), func(i int) {
		const most = 40 // of a cell, so that a heap of equal points takes no longer than a surface
		around, c := make([]int, 0, 128), keys[i]
		for d := range int32(27) {
			others := cells[cell{c[0] + d%3 - 1, c[1] + d/3%3 - 1, c[2] + d/9 - 1}]
			around = append(around, others[:min(most, len(others))]...)
		}
		for _, v := range cells[c] {
			k.near[v] = k.nearest(v, around)
			k.normals[v] = k.normal(v)
		}
	})
	for _, c := range keys {
		k.order = append(k.order, cells[c]...)
	}
	return k
}

func (k *skin) cells() map[cell][]int {
	cells := make(map[cell][]int, len(k.points)/4)
	for v, p := range k.points {
		c := cellOf(p, k.size)
		cells[c] = append(cells[c], v)
	}
	return cells
}

func (k *skin) nearest(v int, candidates []int) []int32 {
	var distances [neighbours]float64
	near, limit := make([]int32, 0, neighbours), 2.25*k.size*k.size
	for _, w := range candidates {
		d := k.points[w].Sub(k.points[v]).LenSqr()
		if d >= limit || d == 0 {
			continue
		}
		at := min(len(near), neighbours-1)
		for near = near[:at+1]; at > 0 && distances[at-1] > d; at-- {
			near[at], distances[at] = near[at-1], distances[at-1]
		}
		if near[at], distances[at] = int32(w), d; len(near) == neighbours {
			limit = distances[neighbours-1]
		}
	}
	return near
}

// normal returns the direction in which a point's neighbours spread least. That is the leading
// eigenvector of the adjugate of their covariance.
func (k *skin) normal(v int) vec {
	var sum vec
	var m mgl64.Mat3
	for _, w := range k.near[v] {
		d := k.points[w].Sub(k.points[v]).Mul(1 / k.size)
		sum, m = sum.Add(d), m.Add(d.OuterProd3(d))
	}
	a, b, c := m.Sub(sum.OuterProd3(sum).Mul(1 / float64(len(k.near[v])+1))).Cols()
	adjugate := mgl64.Mat3FromCols(b.Cross(c), c.Cross(a), a.Cross(b))
	diagonal := adjugate.Diag()
	n := adjugate.Col(slices.Index(diagonal[:], slices.Max(diagonal[:])))
	if n = adjugate.Mul3x1(adjugate.Mul3x1(adjugate.Mul3x1(n))); n.Len() < 1e-30 {
		return up
	}
	return n.Normalize()
}

// orient turns each normal to the side from which the scanner saw the point. A level surface was seen
// from above, unless it is overhead. An upright one was seen from the side that has open space above
// something that was scanned: behind a wall, or within a cupboard, nothing was.
func (k *skin) orient() {
	const overhead, steps = 2.0, 8
	size := max(0.1, k.size)
	floor := quantile(lists.Map(k.points, func(p vec) float64 { return p[2] }), 0.01)
	filled, lowest := map[cell]bool{}, map[cell]float64{}
	for v, p := range k.points {
		filled[cellOf(p, size)] = true
		column := cellOf(vec{p[0], p[1], 0}, size)
		if z, seen := lowest[column]; math.Abs(k.normals[v][2]) > 0.7 && (!seen || p[2] < z) {
			lowest[column] = p[2]
		}
	}
	open := func(p, along vec) (n float64) {
		for step := range steps {
			q := p.Add(along.Mul((float64(step) + 1.5) * size))
			if filled[cellOf(q.Add(up.Mul(size/2)), size)] && step > 0 && p[2] > floor+2*size {
				break
			}
			if z, seen := lowest[cellOf(vec{q[0], q[1], 0}, size)]; seen && z < p[2]+size/2 {
				n++
			}
		}
		return n
	}
	votes := make([]vec, len(k.points))
	parallel.For(len(k.points), func(v int) {
		p, n := k.points[v], k.normals[v]
		if math.Abs(n[2]) > 0.6 {
			votes[v] = n.Mul(n[2] * math.Copysign(1, floor+overhead-p[2]))
		} else {
			along := n.Vec2().Normalize().Vec3(0)
			votes[v] = n.Mul((open(p, along) - open(p, along.Mul(-1))) / steps)
		}
	})
	for range 6 { // neighbours face the same way
		next := make([]vec, len(votes))
		for v, n := range k.normals {
			sum := votes[v]
			for _, w := range k.near[v] {
				sum = sum.Add(votes[w])
			}
			next[v] = n.Mul(sum.Dot(n))
		}
		votes = next
	}
	for v, n := range k.normals {
		k.normals[v] = n.Mul(math.Copysign(1, n.Dot(votes[v])))
	}
}

// faces returns every point's fan, each triangle once, with neighbours listed together.
func (k *skin) faces() (faces [][3]int) {
	fans := make([][][3]int32, len(k.points))
	parallel.For(len(fans), func(v int) { fans[v] = k.fan(int32(v)) })
	for _, v := range k.order {
		for _, f := range fans[v] {
			if f[1] < f[0] && slices.Contains(fans[f[1]], [3]int32{f[1], f[2], f[0]}) || f[2] < f[0] && slices.Contains(fans[f[2]], [3]int32{f[2], f[0], f[1]}) {
				continue
			}
			faces = append(faces, [3]int{int(f[0]), int(f[1]), int(f[2])})
		}
	}
	return faces
}

// fan returns the Delaunay triangles around a point, in its tangent plane. Their corners are the
// neighbours that lie on the convex hull once each is inverted in the unit circle.
func (k *skin) fan(v int32) (faces [][3]int32) {
	n := k.normals[v]
	u := n.Cross(vec{0.36, 0.48, 0.8})
	if u.Len() < 0.1 {
		u = n.Cross(up)
	}
	u = u.Normalize()
	w := n.Cross(u)
	corners, inverted := append(make([]int32, 0, neighbours+1), v), make([]vec2, 1, neighbours+1)
	for _, other := range k.near[v] {
		d := k.points[other].Sub(k.points[v])
		if q := (vec2{u.Dot(d), w.Dot(d)}); q.LenSqr() > 0.3*d.LenSqr() {
			corners, inverted = append(corners, other), append(inverted, q.Mul(1/q.LenSqr()))
		}
	}
	around := hull(inverted)
	for i, a := range around {
		// A triangle that is nearly flat at the point spans a bay in the edge of the scan.
		if b := around[(i+1)%len(around)]; turn(vec2{}, a, b) > 0 && a.Dot(b) > -0.9*a.Len()*b.Len() {
			faces = append(faces, [3]int32{v, corners[slices.Index(inverted, a)], corners[slices.Index(inverted, b)]})
		}
	}
	return faces
}

// faceArea returns the mean area of the source's faces, which tells how thinly its points lie.
func (r *room) faceArea() (sum float64) {
	for _, f := range r.source.Mesh.Faces {
		a := r.points[f[0]]
		sum += r.points[f[1]].Sub(a).Cross(r.points[f[2]].Sub(a)).Len() / 2
	}
	return sum / float64(len(r.source.Mesh.Faces))
}

// thinLike drops some of the points from first on, which came from a scan that may be denser, so
// that they lie about as thinly as the room's own.
func (r *room) thinLike(donor *room, first int) {
	if kept := donor.faceArea() / r.faceArea(); kept < 0.7 {
		for v := first + 1; v < len(r.points); v++ {
			r.gone[v] = noise(v, 11)+0.5 > kept
		}
	}
}
