package mesh

import (
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// piece is what leaves a room in one edit: an object, whatever it carries, and their scraps.
type piece struct {
	room     *room
	at       int   // the object's position in room.objects
	vertices []int // labelled ones first
	body     cloud // the labelled points
	box      pointcloud.Box
	surfaces []*surface // those that it hides a part of
	support  *surface   // the one that it stands or hangs on
}

// riders lists the loose objects that rest on the one at the given position.
func (r *room) riders(at int) (found []int) {
	base := r.objects[at].box
	lowest := max(base.Min[2]+min(0.15, base.Size()[2]/2), r.floorLevel()+0.12)
	for i, o := range r.objects {
		foot := o.box.Center().Vec2().Vec3(o.box.Min[2])
		if i != at && o.role == loose && len(o.vertices) > 0 && foot[2] >= lowest && grow(base, 0.08).Contains(foot) && r.rests(i, at) {
			found = append(found, i)
		}
	}
	return found
}

// rests reports whether the base has a good share of the tops that the rider's lowest points
// touch, or most of all that they touch.
func (r *room) rests(rider, base int) bool {
	o := r.objects[rider]
	feet := newCloud(lists.Filter(lists.Map(o.vertices, r.point), func(p vec) bool { return p[2] < o.box.Min[2]+0.12 }))
	touched := lists.Filter(r.within(grow(pointcloud.Bounds(feet.points), 0.1)), func(v int) bool {
		return r.owners[v] != rider && r.owners[v] != nobody && feet.reaches(r.points[v], 0.1)
	})
	tops := lists.Filter(touched, func(v int) bool { return r.normals[v][2] > 0.6 && r.points[v][2] < o.box.Min[2]+0.1 })
	ofBase := func(v int) bool { return r.owners[v] == base }
	return len(tops) >= 3 && share(tops, ofBase) > 0.35 || len(touched) > 0 && share(touched, ofBase) > 0.7
}

// fittedUnder returns a built-in thing, such as a counter, that lies on top of the object.
func (r *room) fittedUnder(at int) (int, bool) {
	b := r.objects[at].box
	seam := b.Center().Vec2().Vec3(b.Max[2])
	body := newCloud(lists.Map(r.objects[at].vertices, r.point))
	for i, o := range r.objects {
		over := o.role == builtIn && b.Size()[2] > 0.5 && o.box.Min[2] > b.Max[2]-0.25 && grow(o.box, 0.03).Contains(seam)
		if over && len(lists.Filter(o.vertices, func(v int) bool { return body.reaches(r.points[v], 0.08) })) >= 10 {
			return i, true
		}
	}
	return 0, false
}

// floorLevel returns the height of the lowest labelled point.
func (r *room) floorLevel() float64 {
	labelled := lists.Filter(r.objects, func(o object) bool { return len(o.vertices) > 0 })
	return slices.Min(lists.Map(labelled, func(o object) float64 { return o.box.Min[2] }))
}

func (r *room) names(objects []int) string { return strings.Join(lists.Map(objects, r.name), ", ") }

// lift takes objects out of the room with their scraps, and finds what held the first of them.
// It leaves the holes open.
func (r *room) lift(objects ...int) (*piece, error) {
	p := &piece{room: r, at: objects[0]}
	for _, at := range objects {
		p.vertices = append(p.vertices, r.objects[at].vertices...)
	}
	p.body = newCloud(lists.Map(p.vertices, r.point))
	p.box = pointcloud.Bounds(p.body.points)
	r.hole = p.box
	for _, v := range p.vertices {
		r.drop(v)
	}
	p.takeScraps()
	p.findSurfaces()
	if p.support == nil {
		return nil, refuse("no floor, top or wall was found that holds it")
	}
	p.take(lists.Filter(r.within(grow(p.box, 0.08)), func(v int) bool { // what is left of larger segments
		return r.owners[v] == nobody && p.body.reaches(r.points[v], 0.07)
	}))
	return p, p.takeStranded()
}

func (p *piece) take(vertices []int) {
	for _, v := range vertices {
		if !p.room.gone[v] {
			p.room.drop(v)
			p.vertices = append(p.vertices, v)
		}
	}
}

// takeScraps takes the unlabelled stretches of mesh that lie in or on the piece, and the unlabelled
// segments that cling to it.
func (p *piece) takeScraps() {
	r := p.room
	plan, column := hull(lists.Map(p.body.points, vec.Vec2)), grow(p.box, 0.12)
	column.Max[2] += 0.25
	over := func(v int) bool { return column.Contains(r.points[v]) && plan.distance(r.points[v].Vec2()) < 0.1 }
	clings := func(v int) bool { return column.Contains(r.points[v]) && p.body.reaches(r.points[v], 0.12) }
	unlabelled := func(v int) bool { return r.owners[v] == nobody }
	for _, part := range r.partsWithin(r.bounds, unlabelled) {
		if share(part, over) >= 0.75 && slices.ContainsFunc(part, clings) {
			p.take(part)
		}
	}
	segments := map[int][]int{} // those that reach into the column
	for _, v := range r.withinThat(column, unlabelled) {
		segments[r.segments[v]] = nil
	}
	for _, v := range r.withinThat(r.bounds, unlabelled) {
		if vertices, near := segments[r.segments[v]]; near {
			segments[r.segments[v]] = append(vertices, v)
		}
	}
	for _, segment := range slices.Sorted(maps.Keys(segments)) {
		if share(segments[segment], clings) >= 0.6 {
			p.take(segments[segment])
		}
	}
}

// takeStranded deals with stretches of mesh that only the piece held up. Unlabelled ones go with
// it. Another object's points must stay, so more than a crumb of those is a reason to refuse.
func (p *piece) takeStranded() error {
	const crumb = 25 // vertices
	r, rim := p.room, p.room.rim()
	for _, part := range r.partsWithin(grow(p.box, 0.5), func(int) bool { return true }) {
		points := lists.Map(part, r.point)
		labelled := lists.Filter(part, func(v int) bool { return r.owners[v] != nobody })
		held := slices.ContainsFunc(part, func(v int) bool { return rim[v] || p.body.reaches(r.points[v], 0.08) })
		if held && len(labelled) == 0 {
			p.take(part)
		}
		if held && len(labelled) > crumb && !slices.ContainsFunc(p.surfaces, func(s *surface) bool {
			return slices.ContainsFunc(points, func(q vec) bool { return s.height(q) < 0.1 })
		}) {
			return refuse("a part of %s would be left floating", r.name(r.owners[labelled[0]]))
		}
	}
	return nil
}

func share[A any](all []A, is func(A) bool) float64 {
	return float64(len(lists.Filter(all, is))) / float64(len(all))
}

// rim marks the remaining vertices that have lost a face.
func (r *room) rim() map[int]bool {
	rim := map[int]bool{}
	for f := range r.facesNear(r.hole) {
		if r.lost(f) {
			for _, v := range f {
				if !r.gone[v] {
					rim[v] = true
				}
			}
		}
	}
	return rim
}
