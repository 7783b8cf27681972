package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

const (
	band   = 0.08 // mesh this near to a surface counts as covering it
	margin = 0.25 // how far past a piece's outline the scanner's blind spot is filled
)

// patch is the part of one surface that a piece hid, in the surface's own two coordinates.
type patch struct {
	*surface
	piece   *piece
	shadow  outline // the piece, seen along the normal
	extent  outline // how far the surface goes; nil for a floor
	zone    pointcloud.Box
	cover   [][3]vec2 // the faces that remain
	index   buckets   // of cover
	spacing float64   // between the scan's vertices here
}

func (p *piece) newPatch(s *surface) *patch {
	r := p.room
	h := &patch{surface: s, piece: p, index: buckets{}, spacing: 0.04}
	depth := max(s.gap, 0) + 0.15
	if s == p.support || s.role == wallRole {
		depth += 0.5
	}
	hiding := lists.Filter(lists.Map(p.vertices, r.point), func(q vec) bool { return s.role == floorRole || s.height(q) < depth })
	h.shadow = hull(lists.Map(hiding, s.flatten))
	h.zone = grow(pointcloud.Bounds(lists.Map(h.shadow, func(q vec2) vec { return s.raise(q, 0) })), margin+0.3)
	h.extent = h.findExtent(hiding)
	behind := band
	if s.role == wallRole || s.role == floorRole {
		behind = 2 * band // a door or a window is set back
	}
	var areas, faces float64
	for f := range r.facesNear(h.zone) {
		if r.lost(f) || !h.zone.Contains(r.points[f[0]]) {
			continue
		}
		a, b, c := r.points[f[0]], r.points[f[1]], r.points[f[2]]
		t := [3]vec2{s.flatten(a), s.flatten(b), s.flatten(c)}
		if height := s.height(a.Add(b).Add(c).Mul(1.0 / 3)); height < band && height > -behind && turn(t[0], t[1], t[2]) > 0 {
			h.index.add(len(h.cover), t[0].Vec3(0), t[1].Vec3(0), t[2].Vec3(0))
			h.cover = append(h.cover, t)
			if s.holds(r, f[0]) {
				areas, faces = areas+turn(t[0], t[1], t[2]), faces+1
			}
		}
	}
	if faces > 0 {
		h.spacing = max(0.015, math.Sqrt(areas/faces)) // a mesh has two faces to a vertex
	}
	if isCloud(r.source) {
		h.spacing = max(0.008, cmp.Or(h.cloudSpacing(), h.spacing))
	}
	return h
}

// cutSpikes deals with bits of the piece, such as a strap, that were labelled as floor. The floor
// keeps those points, but they lose their faces and take its colour. In a cloud they would still show, so there they go.
func (h *patch) cutSpikes() {
	r, spikes := h.piece.room, map[int]bool{}
	nearby := r.within(h.zone)
	paint := h.newPainter(nearby)
	for _, v := range nearby {
		if r.owners[v] != h.owner || !h.piece.body.reaches(r.points[v], 0.15) || r.normals[v][2] > 0.9 && h.height(r.points[v]) < band {
			continue
		}
		if color, height := paint.at(h.flatten(r.points[v])); h.height(r.points[v]) > height+0.05 {
			if spikes[v], r.colors[v] = true, toColor(color); isCloud(r.source) {
				r.drop(v)
			}
		}
	}
	faces := r.source.Mesh.Faces // nothing has been patched yet
	for i := range r.faceRuns.near(h.zone, len(faces)) {
		if f := faces[i]; !r.lost(f) && (spikes[f[0]] || spikes[f[1]] || spikes[f[2]]) {
			r.cut[i] = true
		}
	}
}

// findExtent outlines the whole surface, with the part that the piece hid. A wall goes on down to
// the floor, and into the corner with any other wall that the piece is against.
func (h *patch) findExtent(hiding []vec) outline {
	r, o := h.piece.room, &h.piece.room.objects[h.owner]
	if h.role == floorRole {
		return nil
	}
	seen := lists.Map(lists.Filter(o.vertices, func(v int) bool {
		return math.Abs(h.height(r.points[v])) < band && h.normal.Dot(r.normals[v]) > 0.6
	}), r.point)
	touching := lists.Filter(hiding, func(q vec) bool { return h.height(q) < max(h.gap, 0)+band && grow(o.box, 0.05).Contains(q) })
	if h.role == builtIn && !h.level() && isCloud(r.source) { // a curtain or a door is as wide at its foot as at its head
		b := pointcloud.Bounds(lists.Map(o.vertices, func(v int) vec { return h.flatten(r.points[v]).Vec3(0) }))
		return rectangle(b)
	}
	if h.role != wallRole {
		return hull(lists.Map(slices.Concat(seen, touching), h.flatten))
	}
	if h.surface == h.piece.support {
		seen = append(seen, touching...)
	}
	b := pointcloud.Bounds(lists.Map(seen, func(q vec) vec { return h.flatten(q).Vec3(0) }))
	along, _ := h.axes()
	for _, other := range h.piece.surfaces {
		if slope := other.normal.Dot(along); other.role == wallRole && math.Abs(slope) > 0.5 {
			corner := -other.height(h.raise(vec2{}, 0)) / slope
			b.Min[0], b.Max[0] = min(b.Min[0], corner), max(b.Max[0], corner)
		} else if other.level() {
			b.Min[1] = min(b.Min[1], other.offset-0.02)
		}
	}
	return rectangle(b)
}

func rectangle(b pointcloud.Box) outline {
	return outline{b.Min.Vec2(), {b.Max[0], b.Min[1]}, b.Max.Vec2(), {b.Min[0], b.Max[1]}}
}

// missing reports whether the surface should be at q, and is not. It may overshoot its ends by slack.
func (h *patch) missing(q vec2, slack float64) bool {
	at := q.Vec3(0)
	for i := range h.index.in(pointcloud.Box{Min: at, Max: at}) {
		if t := h.cover[i]; min(turn(t[0], t[1], q), turn(t[1], t[2], q), turn(t[2], t[0], q)) >= 0 {
			return false
		}
	}
	if h.shadow.distance(q) > margin+slack || h.role != floorRole && h.extent.distance(q) > slack {
		return false
	}
	return !slices.ContainsFunc(h.piece.surfaces, func(s *surface) bool {
		return h.endsAt(s) && s.height(h.raise(q, 0)) < -0.02-slack
	})
}

func (h *patch) endsAt(s *surface) bool {
	return (s.role == wallRole || s == h.piece.support) && math.Abs(s.normal.Dot(h.normal)) < 0.7
}

// ontoSeam draws a point that lies just past a wall or the floor back to it, so that patches meet.
func (h *patch) ontoSeam(q vec2) vec2 {
	for _, s := range h.piece.surfaces {
		if past := -s.height(h.raise(q, 0)); h.endsAt(s) && past > 0 && past < 1.5*h.spacing {
			across := h.flatten(s.normal)
			q = q.Add(across.Mul((past - 0.005) / across.LenSqr()))
		}
	}
	return q
}

// fill lays new vertices over what is missing, and joins them to each other and to the rim.
func (h *patch) fill() {
	r := h.piece.room
	nearby := lists.Filter(r.within(h.zone), func(v int) bool { return math.Abs(h.height(r.points[v])) < 2*band })
	paint := h.newPainter(nearby)
	paint.liftShadow(nearby)

	vertices := lists.Filter(nearby, func(v int) bool {
		return math.Abs(h.height(r.points[v])) < band && h.shadow.distance(h.flatten(r.points[v])) < margin+2*h.spacing &&
			(h.normal.Dot(r.normals[v]) > 0.1 || math.Abs(h.height(r.points[v])) < 0.02)
	})
	flat := lists.Map(vertices, func(v int) vec2 { return h.flatten(r.points[v]) })
	taken := newCloud(lists.Map(flat, func(q vec2) vec { return q.Vec3(0) }))
	b := grow(pointcloud.Bounds(lists.Map(h.shadow, func(q vec2) vec { return q.Vec3(0) })), margin)
	scatter := 0.5 // of the spacing
	if isCloud(r.source) {
		scatter = 1.2
	}
	for i := range int(b.Size()[0]/h.spacing) + 1 {
		for j := range int(b.Size()[1]/h.spacing) + 1 {
			q := b.Min.Vec2().Add(vec2{float64(i) + scatter*noise(i, 2*j), float64(j) + scatter*noise(i, 2*j+1)}.Mul(h.spacing))
			if q = h.ontoSeam(q); h.missing(q, 0) && !taken.reaches(q.Vec3(0), 0.55*h.spacing) {
				flat, vertices = append(flat, q), append(vertices, -1)
			}
		}
	}
	add := r.adder()
	for _, t := range triangulate(flat) {
		if !h.wanted(flat[t[0]], flat[t[1]], flat[t[2]]) {
			continue
		}
		for _, i := range t {
			if vertices[i] < 0 {
				color, height := paint.at(flat[i])
				p, owner := h.adopt(h.raise(flat[i], height))
				vertices[i] = add(p, h.normal, paint.grain(color, i), owner, 0)
			}
		}
		r.newFaces = append(r.newFaces, [3]int{vertices[t[0]], vertices[t[1]], vertices[t[2]]})
	}
}

// wanted reports whether a triangle is of the scan's size and covers something that is missing.
func (h *patch) wanted(a, b, c vec2) bool {
	if max(a.Sub(b).Len(), b.Sub(c).Len(), c.Sub(a).Len()) > 3.5*h.spacing {
		return false
	}
	centre := a.Add(b).Add(c).Mul(1.0 / 3)
	return slices.ContainsFunc([]vec2{centre, a, b, c}, func(corner vec2) bool {
		return h.missing(corner.Mul(0.7).Add(centre.Mul(0.3)), h.spacing/2)
	})
}

// adopt gives a new point to the surface's owner, nudged into its box. A point that lies well
// outside that box stays unlabelled, so that the box never grows.
func (h *patch) adopt(p vec) (vec, int) {
	box := h.piece.room.objects[h.owner].box
	inset := clampTo(pointcloud.Box{Max: vec{1e-4, 1e-4, 1e-4}}, box.Size().Mul(0.5)) // more than a float's rounding
	if q := clampTo(pointcloud.Box{Min: box.Min.Add(inset), Max: box.Max.Sub(inset)}, p); q.Sub(p).Len() < 0.015 {
		return q, h.owner
	}
	return p, nobody
}
