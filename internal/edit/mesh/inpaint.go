package mesh

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// penumbra is how far past a piece's outline its shadow darkens a surface.
const penumbra = 0.14

// painter carries a surface's colour and unevenness into a patch from around it.
type painter struct {
	*patch
	samples []swatch
}

type swatch struct {
	at     vec2
	color  vec
	height float64
}

func toVec(c [3]uint8) vec { return vec{float64(c[0]), float64(c[1]), float64(c[2])} }

func toColor(v vec) (c [3]uint8) {
	for k := range c {
		c[k] = uint8(max(0, min(255, math.Round(v[k]))))
	}
	return c
}

func brightness(c vec) float64 { return c[0] + c[1] + c[2] }

// newPainter samples the surface outside the piece's shadow, or failing that anywhere, and leaves
// out what lies in the shadows of other things.
func (h *patch) newPainter(nearby []int) *painter {
	const enough, most = 20, 600
	r := h.piece.room
	on := func(v int) bool { return r.owners[v] == h.owner && h.holds(r, v) }
	all := lists.Filter(nearby, on)
	if len(all) < enough {
		all = lists.Filter(r.objects[h.owner].vertices, on)
	}
	chosen := lists.Filter(all, func(v int) bool { return h.shadow.distance(h.flatten(r.points[v])) > penumbra })
	if len(chosen) < enough {
		chosen = all
	}
	p := &painter{patch: h}
	if len(chosen) == 0 {
		chosen = r.objects[h.owner].vertices
	}
	light := func(v int) float64 { return brightness(toVec(r.colors[v])) }
	if len(chosen) > 0 {
		dark := 0.7 * quantile(lists.Map(chosen, light), 0.5)
		chosen = lists.Filter(chosen, func(v int) bool { return light(v) >= dark })
	}
	for i := 0; i < len(chosen); i += 1 + len(chosen)/most {
		q := r.points[chosen[i]]
		p.samples = append(p.samples, swatch{h.flatten(q), toVec(r.colors[chosen[i]]), max(-band, min(band, h.height(q)))})
	}
	return p
}

// at returns the samples' mean colour and height, weighted by the inverse fourth power of distance.
func (p *painter) at(q vec2) (color vec, height float64) {
	total := 1e-18
	for i := range p.samples {
		s := &p.samples[i]
		dx, dy := s.at[0]-q[0], s.at[1]-q[1]
		d := dx*dx + dy*dy + 0.003
		w := 1 / (d * d)
		color[0], color[1], color[2] = color[0]+w*s.color[0], color[1]+w*s.color[1], color[2]+w*s.color[2]
		height, total = height+w*s.height, total+w
	}
	return color.Mul(1 / total), height / total
}

// grain roughens a colour as much as one of the samples differs from its own surroundings, since
// a perfectly smooth patch stands out.
func (p *painter) grain(color vec, seed int) [3]uint8 {
	if len(p.samples) == 0 {
		return toColor(color)
	}
	s := p.samples[int((noise(seed, 7)+0.5)*float64(len(p.samples)))]
	smooth, _ := p.at(s.at)
	ratio := (brightness(s.color) + 1) / (brightness(smooth) + 1)
	limit := 0.03
	if isCloud(p.piece.room.source) { // no face blends a point with its neighbours
		ratio, limit = 1+1.5*(ratio-1), 0.12
	}
	return toColor(color.Mul(max(1-limit, min(1+limit, ratio))))
}

// liftShadow repaints the vertices of the surface that the piece darkened or bled its colour on.
func (p *painter) liftShadow(nearby []int) {
	r := p.piece.room
	for _, v := range nearby {
		q := p.flatten(r.points[v])
		away := p.shadow.distance(q)
		if away > penumbra || r.owners[v] != p.owner && r.owners[v] != nobody {
			continue
		}
		if r.owners[v] == nobody && (math.Abs(p.height(r.points[v])) > 0.04 || slices.ContainsFunc(p.piece.surfaces, func(s *surface) bool {
			return s != p.surface && s.holds(r, v)
		})) {
			continue
		}
		old := toVec(r.colors[v])
		color, _ := p.at(q)
		if brightness(old) < brightness(color) || p.piece.body.reaches(r.points[v], 0.06) {
			weight := min(1, 3*(1-away/penumbra))
			r.colors[v] = toColor(old.Mul(1 - weight).Add(toVec(p.grain(color, v)).Mul(weight)))
		}
	}
}
