package mesh

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// This file holds what a cloud's patches need beyond a mesh's. Every point of a cloud shows, from both
// sides, so a patch stands out if it is too dense, too even, or not part of a real surface.

// cloudSpacing returns the side of the square that each of the surface's points has to itself near the
// patch, or 0 if there are too few. Small triangles would overstate how thickly a random sample lies.
func (h *patch) cloudSpacing() float64 {
	const rank, samples = 12, 60
	r := h.piece.room
	on := lists.Map(r.withinThat(h.zone, func(v int) bool { return r.owners[v] == h.owner && h.holds(r, v) }), r.point)
	if len(on) < 3*rank {
		return 0
	}
	var areas []float64
	for i := 0; i < len(on); i += 1 + len(on)/samples {
		squares := lists.Map(on, func(p vec) float64 { return p.Sub(on[i]).LenSqr() })
		slices.Sort(squares)
		areas = append(areas, math.Pi*squares[rank]/rank)
	}
	return math.Sqrt(quantile(areas, 0.5))
}

// isPanel reports whether a surface is one that can be carried on: the support, a fixture, or a flat side
// that makes up much of its owner. A plane that was fitted to a chair's arm is not.
func (p *piece) isPanel(s *surface) bool {
	r := p.room
	return s == p.support || s.role != loose || share(r.objects[s.owner].vertices, func(v int) bool { return s.holds(r, v) && s.normal.Dot(r.normals[v]) > 0.95 }) > 0.3
}

// setFlush reports whether the wall that seems to hold the piece is only in line with its front, as a
// soffit is with the cupboard under it. Below the piece, the room then goes on behind that wall.
func (p *piece) setFlush() bool {
	r, s := p.room, p.support
	if s.level() {
		return false
	}
	face := pointcloud.Bounds(lists.Map(p.body.points, func(q vec) vec { return s.flatten(q).Vec3(0) }))
	on, behind := 0, 0
	for _, v := range r.within(grow(p.box, 0.7)) {
		q, height := s.flatten(r.points[v]), s.height(r.points[v])
		switch {
		case q[0] < face.Min[0] || q[0] > face.Max[0] || q[1] > face.Min[1] || q[1] < face.Min[1]-0.4 || s.normal.Dot(r.normals[v]) < 0.75:
		case height < -2*band:
			behind++
		case height < band:
			on++
		}
	}
	return behind > 20+on
}
