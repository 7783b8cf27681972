package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// surface is a flat part of an object: level and facing up, or upright.
type surface struct {
	owner  int
	role   role
	normal vec
	offset float64 // normal·p for p on the surface
	gap    float64 // from the surface to the piece that it was found for
	votes  int     // how many vertices near that piece lie on it
}

func (s *surface) level() bool { return s.normal == up }

// height returns how far p is in front of the surface.
func (s *surface) height(p vec) float64 { return s.normal.Dot(p) - s.offset }

// axes returns two directions in the surface that make a right-handed frame with its normal.
func (s *surface) axes() (vec, vec) {
	if s.level() {
		return vec{1, 0, 0}, vec{0, 1, 0}
	}
	return up.Cross(s.normal), up
}

func (s *surface) flatten(p vec) vec2 {
	u, w := s.axes()
	return vec2{u.Dot(p), w.Dot(p)}
}

func (s *surface) raise(q vec2, height float64) vec {
	u, w := s.axes()
	return u.Mul(q[0]).Add(w.Mul(q[1])).Add(s.normal.Mul(s.offset + height))
}

// holds reports whether a vertex lies on the surface and faces the same way.
func (s *surface) holds(r *room, v int) bool {
	return math.Abs(s.height(r.points[v])) < 0.035 && s.normal.Dot(r.normals[v]) > 0.75
}

// clearance returns the height of the points' near side over the surface, strays aside.
func (s *surface) clearance(points []vec) float64 { return quantile(lists.Map(points, s.height), 0.02) }

// fit returns the surface on which most of the vertices lie, all of which face up or all sideways.
// It returns nil if there are too few.
func (r *room) fit(vertices []int) *surface {
	const enough = 8
	var on []int
	through := func(vertices ...int) *surface {
		s := &surface{owner: r.owners[vertices[0]], role: r.objects[r.owners[vertices[0]]].role, normal: up, votes: len(vertices)}
		if r.normals[vertices[0]][2] < 0.7 {
			s.normal = r.sideways(vertices)
		}
		s.offset = quantile(lists.Map(vertices, func(v int) float64 { return s.normal.Dot(r.points[v]) }), 0.5)
		return s
	}
	try := func(s *surface) {
		if held := lists.Filter(vertices, func(v int) bool { return s.holds(r, v) }); len(held) > len(on) {
			on = held
		}
	}
	for i := 0; i < len(vertices); i += 1 + len(vertices)/40 {
		try(through(vertices[i]))
	}
	if len(on) < enough {
		return nil
	}
	try(through(on...))
	return through(on...)
}

// sideways returns the vertices' mean normal, made level.
func (r *room) sideways(vertices []int) (sum vec) {
	for _, v := range vertices {
		sum = sum.Add(r.normals[v])
	}
	return sum.Vec2().Normalize().Vec3(0)
}

// findSurfaces finds the floor or top under the piece, and the walls and sides that it is against.
func (p *piece) findSurfaces() {
	r := p.room
	near := make([][]int, len(r.objects))
	for _, v := range r.within(grow(p.box, 0.5)) {
		if r.owners[v] != nobody {
			near[r.owners[v]] = append(near[r.owners[v]], v)
		}
	}
	for at, vertices := range near {
		if s := p.topAmong(at, vertices); s != nil {
			p.surfaces = append(p.surfaces, s)
		}
	}
	// A floor within reach holds the piece, whatever else it touches.
	slices.SortStableFunc(p.surfaces, func(a, b *surface) int {
		weight := func(s *surface) int { return s.votes + map[role]int{floorRole: len(r.points)}[s.role] }
		return cmp.Compare(weight(b), weight(a))
	})
	if len(p.surfaces) > 0 {
		p.support, p.surfaces = p.surfaces[0], p.surfaces[:1]
	}
	for at, vertices := range near {
		p.surfaces = append(p.surfaces, p.sidesAmong(at, vertices)...)
	}
	back := p.back()
	if back == nil || back.gap > 0.15 {
		return
	}
	// What lies flat on a wall hangs there, even if it comes down to the top of some furniture.
	flat := quantile(lists.Map(p.body.points, back.height), 0.95) < min(0.1, p.box.Size()[2]/3)
	if p.support == nil || flat && p.support.role != floorRole {
		p.support, p.surfaces = back, lists.Filter(p.surfaces, func(s *surface) bool { return !s.level() })
	}
}

// topAmong returns the level surface of a neighbour on which the piece may stand, or nil.
func (p *piece) topAmong(owner int, vertices []int) *surface {
	r, o := p.room, &p.room.objects[owner]
	bottom, centre := p.box.Min[2], p.box.Center()
	centre[2] = o.box.Center()[2]
	if o.role == wallRole || o.role != floorRole && !grow(o.box, 0.03).Contains(centre) {
		return nil
	}
	below := 0.12
	if o.role == floorRole {
		below = 0.3 // thin legs are often missing from a scan
	}
	s := r.fit(lists.Filter(vertices, func(v int) bool {
		z := r.points[v][2]
		return r.normals[v][2] > 0.75 && z > bottom-below && z < bottom+min(0.2, p.box.Size()[2]/2+0.04)
	}))
	if s != nil {
		s.gap = s.clearance(p.body.points)
	}
	return s
}

// sidesAmong returns up to two upright surfaces of a neighbour that the piece is right in front of.
func (p *piece) sidesAmong(owner int, vertices []int) (found []*surface) {
	r, reach := p.room, 0.12
	if r.objects[owner].role == floorRole {
		return nil
	}
	if r.objects[owner].role == wallRole {
		reach = 0.3
	}
	vertices = lists.Filter(vertices, func(v int) bool {
		return math.Abs(r.normals[v][2]) < 0.4 && r.normals[v].Dot(p.box.Center().Sub(r.points[v])) > -0.05
	})
	for range 2 {
		s := r.fit(vertices)
		if s == nil {
			break
		}
		s.gap = s.clearance(p.body.points)
		touched := slices.ContainsFunc(vertices, func(v int) bool { return s.holds(r, v) && p.body.reaches(r.points[v], reach) })
		if touched && s.gap < reach && quantile(lists.Map(p.body.points, s.height), 0.2) > -0.06 {
			found = append(found, s)
		}
		vertices = lists.Filter(vertices, func(v int) bool { return s.normal.Dot(r.normals[v]) < 0.6 })
	}
	return found
}

// back returns the wall that most of the piece is against, or nil.
func (p *piece) back() (best *surface) {
	most := 0.0
	for _, s := range p.surfaces {
		if s.role != wallRole {
			continue
		}
		if part := share(p.body.points, func(q vec) bool { return s.height(q) < 0.2 }); part > most {
			best, most = s, part
		}
	}
	return best
}
