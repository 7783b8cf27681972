package mesh

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const nobody = -1 // the owner of an unlabelled vertex

// room is a scan being edited, in the aligned frame. Vertices are added at the end, and marked as
// gone rather than deleted, so that their numbers hold until result.
type room struct {
	source   *scene.Mesh
	points   []vec
	normals  []vec // of unit length, or zero
	colors   [][3]uint8
	segments []int
	owners   []int // positions in objects
	gone     []bool
	cut      []bool   // by face of the source: it is deleted, although its vertices stay
	newFaces [][3]int // follow those of the source
	objects  []object // in the order of source.Groups
	segment  int      // the highest id in use

	bounds               pointcloud.Box // of the source
	hole                 pointcloud.Box // around the vertices that are gone
	vertexRuns, faceRuns runs
}

type object struct {
	scene.Group
	vertices []int // those it had in the source and shares with no other object; nil in a copy
	box      pointcloud.Box
	original int // its own position, unless it repeats an earlier group
	role     role
	removed  bool
}

// role is the part that an object plays in a room.
type role int

const (
	loose role = iota
	builtIn
	floorRole
	wallRole
)

func roleOf(label string) role {
	switch lexicon := scene.DefaultLexicon(); {
	case lexicon.IsA(label, "floor"):
		return floorRole
	case lexicon.IsA(label, "wall"):
		return wallRole
	case lexicon.Fixed(label):
		return builtIn
	}
	return loose
}

// roomy returns n zeros, with space for the vertices that an edit adds.
func roomy[T any](n int) []T { return make([]T, n, n+n/16) }

// newRoom takes a scan that has faces.
func newRoom(scan *scene.Mesh) *room {
	n := len(scan.Mesh.Points)
	r := &room{
		source: scan, points: roomy[vec](n), normals: roomy[vec](n), colors: roomy[[3]uint8](n), segments: roomy[int](n),
		owners: roomy[int](n), gone: roomy[bool](n), cut: make([]bool, len(scan.Mesh.Faces)),
	}
	copy(r.colors, scan.Mesh.Colors)
	copy(r.segments, scan.Segments)
	alignment := cmp.Or(scan.Alignment, mgl64.Ident4())
	for v, p := range scan.Mesh.Points {
		r.points[v] = alignment.Mul4x1(p.Vec4(1)).Vec3()
	}
	r.index()
	r.findNormals()
	r.findOwners()
	return r
}

func (r *room) findNormals() {
	for _, f := range r.source.Mesh.Faces {
		a, b, c := r.points[f[0]], r.points[f[1]], r.points[f[2]]
		normal := b.Sub(a).Cross(c.Sub(a)) // a larger face counts for more
		for _, v := range f {
			r.normals[v] = r.normals[v].Add(normal)
		}
	}
	for v, normal := range r.normals {
		if length := normal.Len(); length > 0 {
			r.normals[v] = normal.Mul(1 / length)
		}
	}
}

// findOwners fills in objects and owners.
func (r *room) findOwners() {
	claims := r.listObjects()
	boxed := make([]bool, len(r.objects))
	var claimants []int
	for v, segment := range r.segments {
		if v == 0 || segment != r.segments[v-1] {
			claimants, r.segment = claims[segment], max(r.segment, segment)
		}
		r.owners[v] = nobody
		for _, at := range claimants {
			o, p := &r.objects[at], r.points[v]
			if !boxed[at] {
				o.box, boxed[at] = pointcloud.Box{Min: p, Max: p}, true
			}
			stretch(&o.box, p)
			if r.owners[v] = at; len(claimants) == 1 {
				o.vertices = append(o.vertices, v)
			}
		}
	}
}

// listObjects fills in objects, and returns those that claim each segment, copies aside.
func (r *room) listObjects() map[int][]int {
	claims, first := map[int][]int{}, map[string]int{}
	for at, g := range r.source.Groups {
		g.Segments = slices.Clone(g.Segments)
		set := lists.Distinct(g.Segments)
		key := fmt.Sprint(set)
		if _, seen := first[key]; !seen {
			first[key] = at
			for _, segment := range set {
				claims[segment] = append(claims[segment], at)
				r.segment = max(r.segment, segment)
			}
		}
		r.objects = append(r.objects, object{Group: g, original: first[key], role: roleOf(g.Label)})
	}
	return claims
}

func (r *room) point(v int) vec { return r.points[v] }

func (r *room) lost(f [3]int) bool { return r.gone[f[0]] || r.gone[f[1]] || r.gone[f[2]] }

// drop marks a vertex as gone.
func (r *room) drop(v int) {
	r.gone[v] = true
	stretch(&r.hole, r.points[v])
}

// name says in words whose a vertex is.
func (r *room) name(owner int) string {
	if owner == nobody {
		return "something unlabelled"
	}
	return fmt.Sprintf("%s %d", r.objects[owner].Label, r.objects[owner].ID)
}

// each calls do on an object and on its copies.
func (r *room) each(at int, do func(*object)) {
	for i := range r.objects {
		if r.objects[i].original == at {
			do(&r.objects[i])
		}
	}
}

// adder returns a function that adds a vertex. Vertices with the same owner and part make up one
// new segment.
func (r *room) adder() func(p, normal vec, color [3]uint8, owner, part int) int {
	made := map[[2]int]int{}
	return func(p, normal vec, color [3]uint8, owner, part int) int {
		key := [2]int{owner, part}
		if made[key] == 0 {
			r.segment++
			made[key] = r.segment
			r.each(owner, func(o *object) { o.Segments = append(o.Segments, r.segment) })
		}
		r.points, r.normals, r.colors = append(r.points, p), append(r.normals, normal), append(r.colors, color)
		r.segments, r.owners, r.gone = append(r.segments, made[key]), append(r.owners, owner), append(r.gone, false)
		return len(r.points) - 1
	}
}

// result packs the room into a scan, in the room's own memory, and so ends its use. Old vertices keep
// their coordinates to the bit. Properties other than colour are dropped, since new vertices have none.
func (r *room) result(edit string) *Result {
	s, toScanner := *r.source, mgl64.Ident4()
	if s.Alignment != (mgl64.Mat4{}) {
		toScanner = s.Alignment.Inv()
	}
	index, used, n := make([]int32, len(r.points)), map[int]bool{}, 0
	for v, p := range r.points {
		if r.gone[v] {
			continue
		}
		if v < len(r.source.Mesh.Points) {
			p = r.source.Mesh.Points[v]
		} else {
			p = mgl64.TransformCoordinate(p, toScanner)
		}
		if n == 0 || r.segments[v] != r.segments[n-1] {
			used[r.segments[v]] = true
		}
		index[v], r.points[n], r.colors[n], r.segments[n] = int32(n), p, r.colors[v], r.segments[v]
		n++
	}
	s.Mesh = pointcloud.Mesh{Points: r.points[:n], Faces: make([][3]int, 0, len(r.cut)+len(r.newFaces))}
	s.Segments, s.Groups = r.segments[:n], nil
	if len(r.source.Mesh.Colors) > 0 {
		s.Mesh.Colors = r.colors[:n]
	}
	for f := range r.facesNear(r.bounds) {
		if !r.lost(f) {
			s.Mesh.Faces = append(s.Mesh.Faces, [3]int{int(index[f[0]]), int(index[f[1]]), int(index[f[2]])})
		}
	}
	for _, o := range r.objects {
		if !o.removed {
			o.Segments = lists.Filter(o.Segments, func(segment int) bool { return used[segment] })
			s.Groups = append(s.Groups, o.Group)
		}
	}
	return newResult(&s, edit)
}
