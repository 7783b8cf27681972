package meshedit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
)

const nobody = -1 // the owner of an unlabelled vertex

// room is a scan being edited, in the aligned frame. Vertices are added at the end, and marked as
// gone rather than deleted, so that their numbers hold until result.
type room struct {
	source   *scannet.Scan
	points   []vec
	normals  []vec // of unit length, or zero
	colors   [][3]uint8
	segments []int
	owners   []int // positions in objects
	gone     []bool
	faces    [][3]int
	objects  []object // in the order of source.Groups
	segment  int      // the highest id in use
}

type object struct {
	scannet.Group
	vertices []int // those it had in the source and shares with no other object; nil in a copy
	box      pointcloud.Box
	original int // its own position, unless it repeats an earlier group
	role     role
	removed  bool
}

func (o *object) String() string { return fmt.Sprintf("%s %d", o.Label, o.ID) }

// role is the part that an object plays in a room.
type role int

const (
	loose role = iota
	builtIn
	floorRole
	wallRole
)

// roleOf goes by the label's last word, since a "wall clock" is a clock.
func roleOf(label string) role {
	label = " " + strings.TrimSuffix(strings.ToLower(label), "s")
	is := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(label, " "+name) })
	}
	switch {
	case is("floor"):
		return floorRole
	case is("wall"):
		return wallRole
	case is("ceiling", "door", "doorframe", "door frame", "window", "windowsill", "stair", "staircase", "column", "pillar",
		"beam", "rail", "railing", "banister", "ledge", "counter", "countertop", "island", "kitchen cabinet", "closet", "shower",
		"bathtub", "sink", "vanity", "stall", "fireplace", "dishwasher", "range hood", "curtain", "blind", "pipe"):
		return builtIn
	}
	return loose
}

func newRoom(scan *scannet.Scan) *room {
	mesh := scan.Aligned()
	n := len(mesh.Points)
	r := &room{
		source: scan, points: mesh.Points, normals: make([]vec, n), colors: make([][3]uint8, n), segments: slices.Clone(scan.Segments),
		owners: make([]int, n), gone: make([]bool, n), faces: slices.Clone(mesh.Faces),
	}
	copy(r.colors, mesh.Colors)
	for _, f := range r.faces {
		normal := r.areaVector(f)
		for _, v := range f {
			r.normals[v] = r.normals[v].Add(normal)
		}
	}
	claims := r.listObjects()
	points := make([][]vec, len(r.objects))
	for v, segment := range r.segments {
		r.segment = max(r.segment, segment)
		if length := r.normals[v].Len(); length > 0 {
			r.normals[v] = r.normals[v].Mul(1 / length)
		}
		r.owners[v] = nobody
		for _, at := range claims[segment] {
			r.owners[v] = at
			points[at] = append(points[at], r.points[v])
			if len(claims[segment]) == 1 {
				r.objects[at].vertices = append(r.objects[at].vertices, v)
			}
		}
	}
	for at := range r.objects {
		r.objects[at].box = pointcloud.Bounds(points[at])
	}
	return r
}

// listObjects fills in objects, and returns those that claim each segment, copies aside.
func (r *room) listObjects() map[int][]int {
	claims, first := map[int][]int{}, map[string]int{}
	for at, g := range r.source.Groups {
		g.Segments = slices.Clone(g.Segments)
		set := slices.Compact(slices.Sorted(slices.Values(g.Segments)))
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

// areaVector is a face's normal, with twice its area as length.
func (r *room) areaVector(f [3]int) vec {
	return r.points[f[1]].Sub(r.points[f[0]]).Cross(r.points[f[2]].Sub(r.points[f[0]]))
}

func (r *room) point(v int) vec { return r.points[v] }

func (r *room) lost(f [3]int) bool { return r.gone[f[0]] || r.gone[f[1]] || r.gone[f[2]] }

// within lists the remaining vertices in a box.
func (r *room) within(b pointcloud.Box) (vertices []int) {
	for v, p := range r.points {
		if !r.gone[v] && b.Contains(p) {
			vertices = append(vertices, v)
		}
	}
	return vertices
}

// name says in words whose a vertex is.
func (r *room) name(owner int) string {
	if owner == nobody {
		return "something unlabelled"
	}
	return r.objects[owner].String()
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

// result packs the room into a scan. Old vertices keep their coordinates to the bit. Properties
// other than colour are dropped, since new vertices have none.
func (r *room) result(edit string) *Result {
	s, toScanner := *r.source, mgl64.Ident4()
	if s.Alignment != (mgl64.Mat4{}) {
		toScanner = s.Alignment.Inv()
	}
	s.Mesh, s.Segments, s.Groups = pointcloud.Mesh{}, nil, nil
	index, used := make([]int, len(r.points)), map[int]bool{}
	for v, p := range r.points {
		if r.gone[v] {
			continue
		}
		if v < len(r.source.Mesh.Points) {
			p = r.source.Mesh.Points[v]
		} else {
			p = mgl64.TransformCoordinate(p, toScanner)
		}
		index[v], used[r.segments[v]] = len(s.Segments), true
		s.Mesh.Points, s.Segments = append(s.Mesh.Points, p), append(s.Segments, r.segments[v])
		if len(r.source.Mesh.Colors) > 0 {
			s.Mesh.Colors = append(s.Mesh.Colors, r.colors[v])
		}
	}
	for _, f := range r.faces {
		if !r.lost(f) {
			s.Mesh.Faces = append(s.Mesh.Faces, [3]int{index[f[0]], index[f[1]], index[f[2]]})
		}
	}
	for _, o := range r.objects {
		if !o.removed {
			o.Segments = filtered(o.Segments, func(segment int) bool { return used[segment] })
			s.Groups = append(s.Groups, o.Group)
		}
	}
	return newResult(&s, edit)
}
