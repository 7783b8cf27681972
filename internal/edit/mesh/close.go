package mesh

import (
	"maps"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// maxTear is the most vertices of one neighbour that may be left on an open edge.
const maxTear = 40

// closeHoles patches every surface that the piece hid. It refuses if a neighbour stays torn open.
func (p *piece) closeHoles() error {
	r := p.room
	if isCloud(r.source) && p.setFlush() {
		return refuse("it is built in flush with %s", r.name(p.support.owner))
	}
	rim := r.rim()
	if p.support.role == floorRole {
		p.newPatch(p.support).cutSpikes()
	}
	for _, s := range p.surfaces {
		if isCloud(r.source) && !p.isPanel(s) {
			continue
		}
		if h := p.newPatch(s); len(h.shadow) > 0 {
			h.fill()
		}
	}
	torn := make([]int, len(r.objects))
	for _, v := range slices.Sorted(maps.Keys(rim)) {
		mended := slices.ContainsFunc(p.surfaces, func(s *surface) bool { return math.Abs(s.height(r.points[v])) < 1.5*band })
		if owner := r.owners[v]; !mended && owner != nobody {
			if torn[owner]++; torn[owner] > maxTear {
				return refuse("it is fused with %s, which would be left torn open", r.name(owner))
			}
		}
	}
	if p.seeThrough() > 0.35 {
		return refuse("what lies behind it was not scanned, so it would leave a gap")
	}
	return nil
}

// seeThrough returns the share of sight lines, into the piece and a little downwards, that now
// leave the scan without meeting a face.
func (p *piece) seeThrough() float64 {
	const lines, length = 48, 10
	r := p.room
	var sample []int
	visible := lists.Filter(p.vertices[:len(p.body.points)], func(v int) bool { return r.normals[v][2] > -0.3 })
	for i := 0; i < len(visible); i += 1 + len(visible)/lines {
		sample = append(sample, visible[i])
	}
	return share(sample, func(v int) bool {
		along := r.normals[v].Add(up.Mul(0.5)).Normalize().Mul(-1)
		from := r.points[v].Sub(along.Mul(0.1))
		to := from.Add(along.Mul(length))
		meetsIn := func(b pointcloud.Box) bool {
			for f := range r.facesNear(b) {
				d := r.points[f[0]].Sub(from)
				if t := d.Dot(along); d.LenSqr()-t*t < 0.1 && !r.lost(f) && pierces(from, to, r.points[f[0]], r.points[f[1]], r.points[f[2]]) {
					return true
				}
			}
			return false
		}
		// Most lines end close by.
		return !meetsIn(grow(p.box, 0.8)) && !meetsIn(grow(pointcloud.Bounds([]vec{from, to}), 0.01))
	})
}
