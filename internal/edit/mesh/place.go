package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// settleReach is how far a piece is drawn up, down or sideways onto its new support.
const settleReach = 0.15

// pose turns a piece about the upright through from, and carries from to to.
type pose struct {
	from, to vec
	angle    float64 // radians, anticlockwise from above
}

func (t pose) apply(points []vec) []vec {
	rotation := mgl64.Rotate3DZ(t.angle)
	return lists.Map(points, func(p vec) vec { return rotation.Mul3x1(p.Sub(t.from)).Add(t.to) })
}

func heading(direction vec) float64 { return math.Atan2(direction[1], direction[0]) }

// cargo is the mesh that a piece takes along: all but the scraps that belong to its old surroundings.
type cargo struct {
	*piece
	kept  []int    // vertices of the piece's room
	faces [][3]int // as positions in kept
}

func (p *piece) pack() *cargo {
	r, c, position := p.room, &cargo{piece: p}, map[int]int{}
	for _, v := range p.vertices {
		q := r.points[v]
		if r.owners[v] != nobody || !slices.ContainsFunc(p.surfaces, func(s *surface) bool { return s.height(q) < 0.05 }) && grow(p.box, 0.03).Contains(q) {
			position[v], c.kept = len(c.kept), append(c.kept, v)
		}
	}
	for f := range r.facesNear(r.hole) {
		if !r.lost(f) {
			continue
		}
		i, hasI := position[f[0]]
		j, hasJ := position[f[1]]
		if k, hasK := position[f[2]]; hasI && hasJ && hasK {
			c.faces = append(c.faces, [3]int{i, j, k})
		}
	}
	return c
}

// site is the part of a room where cargo is to go.
type site struct {
	*room
	vertices []int
	solid    [][3]int // the faces that nothing may run through
	index    buckets  // of solid
}

func (r *room) siteAround(zone pointcloud.Box) *site {
	s, rim := &site{room: r, vertices: r.within(zone), index: buckets{}}, r.rim()
	for f := range r.facesNear(zone) {
		// What is left of the old seam curls towards the place that the piece had, and is no obstacle.
		seam := rim[f[0]] && rim[f[1]] && rim[f[2]]
		if !r.lost(f) && !seam && zone.Contains(r.points[f[0]]) {
			s.index.add(len(s.solid), r.points[f[0]], r.points[f[1]], r.points[f[2]])
			s.solid = append(s.solid, f)
		}
	}
	return s
}

// settle adjusts a pose so that the cargo meets a support as it met its old one, and checks that
// the place is free.
func (s *site) settle(c *cargo, t pose) (pose, error) {
	support := s.supportFor(c, t)
	if support == nil {
		if owner, hit := s.obstacle(c, t.apply(lists.Map(c.kept, c.room.point)), c.needs(t)); hit {
			return t, refuse("it would run through %s", s.name(owner))
		}
		if c.support.level() {
			return t, refuse("there is nothing for it to stand on within %.0f cm of that height", 100*settleReach)
		}
		return t, refuse("there is no wall for it to hang on within %.0f cm of that place", 100*settleReach)
	}
	if !support.level() {
		t.angle = heading(support.normal) - heading(c.support.normal)
	}
	t.to = t.to.Add(support.normal.Mul(c.support.gap - support.clearance(t.apply(c.body.points))))
	t.to = t.to.Add(support.normal.Mul(s.sinkage(support, t.apply(c.body.points))))
	points := t.apply(lists.Map(c.kept, c.room.point))
	if owner, hit := s.obstacle(c, points, support); hit {
		return t, refuse("it would run through %s", s.name(owner))
	}
	if !s.bears(support, t.apply(c.body.points)) {
		return t, refuse("it would reach over the edge of %s, or over a part that was not scanned", s.name(support.owner))
	}
	return t, nil
}

// needs returns the surface that would hold the cargo in a pose just as its old support did.
func (c *cargo) needs(t pose) *surface {
	s := &surface{owner: nobody, normal: mgl64.Rotate3DZ(t.angle).Mul3x1(c.support.normal)}
	s.offset = s.clearance(t.apply(c.body.points)) - c.support.gap
	return s
}

// supportFor returns the floor, top or wall that lies where the cargo needs one, or nil.
func (s *site) supportFor(c *cargo, t pose) (best *surface) {
	wanted := c.needs(t)
	shadow := hull(lists.Map(t.apply(c.body.points), wanted.flatten))
	byOwner := make([][]int, len(s.objects))
	for _, v := range s.vertices {
		owner, p := s.owners[v], s.points[v]
		if owner != nobody && (s.objects[owner].role == wallRole) != wanted.level() && wanted.normal.Dot(s.normals[v]) > 0.8 &&
			math.Abs(wanted.height(p)) < settleReach && shadow.distance(wanted.flatten(p)) < 0.12 {
			byOwner[owner] = append(byOwner[owner], v)
		}
	}
	for _, vertices := range byOwner {
		if found := s.fit(vertices); found != nil && (best == nil || found.votes > best.votes) {
			best = found
		}
	}
	return best
}

// sinkage returns how far to lift the points so that an uneven support does not show through them,
// as it would through a poster or a mat.
func (s *site) sinkage(support *surface, points []vec) float64 {
	shadow := hull(lists.Map(points, support.flatten))
	under := lists.Filter(s.vertices, func(v int) bool {
		return s.owners[v] == support.owner && support.holds(s.room, v) && shadow.distance(support.flatten(s.points[v])) < 0.05
	})
	if len(under) == 0 {
		return 0
	}
	return max(0, quantile(lists.Map(lists.Map(under, s.point), support.height), 0.98)+0.004-quantile(lists.Map(points, support.height), 0.2))
}

// bears reports whether the support is there under the middle of the points and most of their outline.
func (s *site) bears(support *surface, points []vec) bool {
	flat := func(p vec) vec { return support.flatten(p).Vec3(0) }
	on := newCloud(lists.Map(lists.Map(lists.Filter(s.vertices, func(v int) bool {
		return math.Abs(support.height(s.points[v])) < band && support.normal.Dot(s.normals[v]) > 0.6
	}), s.point), flat))
	points = lists.Map(points, flat)
	held := func(p vec) bool { return on.reaches(p, 0.1) }
	return held(pointcloud.Bounds(points).Center()) && share(points, held) >= 0.85
}

// obstacle returns the owner of a face that an edge of the cargo passes through, or of points that
// the cargo would swallow. The support itself is no obstacle.
func (s *site) obstacle(c *cargo, points []vec, support *surface) (owner int, hit bool) {
	flush := func(v int) bool {
		height := support.height(s.points[v])
		return height < 0.04 || s.owners[v] == support.owner && (height < band || support.role == floorRole)
	}
	for _, f := range c.faces {
		a, b, d := points[f[0]], points[f[1]], points[f[2]]
		for i := range s.index.in(pointcloud.Bounds([]vec{a, b, d})) {
			g := s.solid[i]
			if flush(g[0]) && flush(g[1]) && flush(g[2]) {
				continue
			}
			x, y, z := s.points[g[0]], s.points[g[1]], s.points[g[2]]
			if pierces(a, b, x, y, z) || pierces(b, d, x, y, z) || pierces(d, a, x, y, z) {
				return max(s.owners[g[0]], s.owners[g[1]], s.owners[g[2]]), true
			}
		}
	}
	// A point is swallowed if the cargo lies over it and around it.
	const enough = 5
	box, swallowed := pointcloud.Bounds(points), map[int]int{}
	for _, v := range s.vertices {
		if p := s.points[v]; box.Contains(p) && !flush(v) && encloses(points, p) {
			if swallowed[s.owners[v]]++; swallowed[s.owners[v]] >= enough {
				return s.owners[v], true
			}
		}
	}
	return nobody, false
}

// encloses reports whether there are points straight above p, and along at least three of the four
// level axes from it. The fourth side may be a back that was never scanned.
func encloses(points []vec, p vec) bool {
	const width = 0.04
	var sides [3][2]int
	for _, q := range points {
		d := q.Sub(p)
		for k := range d {
			if math.Abs(d[(k+1)%3]) < width && math.Abs(d[(k+2)%3]) < width && math.Abs(d[k]) > width {
				sides[k][int(0.5+math.Copysign(0.5, d[k]))] = 1
			}
		}
	}
	return sides[2][1] == 1 && sides[0][0]+sides[0][1]+sides[1][0]+sides[1][1] >= 3
}

// put adds the cargo to the room. Owner gives the new owner of each old one's vertices.
func (r *room) put(c *cargo, t pose, owner func(int) int) {
	from, add, first := c.room, r.adder(), len(r.points)
	rotation := mgl64.Rotate3DZ(t.angle)
	for i, p := range t.apply(lists.Map(c.kept, from.point)) {
		v := c.kept[i]
		add(p, rotation.Mul3x1(from.normals[v]), from.colors[v], owner(from.owners[v]), from.segments[v])
	}
	for _, f := range c.faces {
		r.newFaces = append(r.newFaces, [3]int{first + f[0], first + f[1], first + f[2]})
	}
}
