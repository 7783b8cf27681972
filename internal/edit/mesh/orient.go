package mesh

import (
	"math"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// front returns the heading that a piece faces, if it shows one: away from the wall that it is
// against, or else away from its backrest, which is a top that lies to one side.
func (p *piece) front() (angle float64, known bool) {
	if wall := p.back(); wall != nil {
		return heading(wall.normal), true
	}
	top := lists.Filter(p.body.points, func(q vec) bool { return q[2] >= p.box.Max[2]-p.box.Size()[2]/4 })
	away := p.box.Center().Sub(pointcloud.Bounds(top).Center())
	if away.Vec2().Len() < 0.15*p.box.Size().Vec2().Len() {
		return p.longSide(), false
	}
	side := p.longSide()
	return side + math.Round((heading(away)-side)/(math.Pi/2))*math.Pi/2, true
}

// longSide returns the heading of the long side of the smallest rectangle around the piece.
func (p *piece) longSide() (angle float64) {
	plan, least := lists.Map(hull(lists.Map(p.body.points, vec.Vec2)), func(q vec2) vec { return q.Vec3(0) }), math.Inf(1)
	for degrees := range 180 {
		a := float64(degrees) * math.Pi / 180
		if size := pointcloud.Bounds(pose{angle: -a}.apply(plan)).Size(); size[0] >= size[1] && size[0]*size[1] < least {
			angle, least = a, size[0]*size[1]
		}
	}
	return angle
}

// posesFor lists ways for a newcomer to take the piece's place, the best first: facing as the piece
// did with its back to the same wall, or lying along it, and then shifted by up to 20 cm.
func (p *piece) posesFor(newcomer *piece) (poses []pose) {
	facing, faces := p.front()
	own, hasFront := newcomer.front()
	angles := []float64{facing - own}
	switch {
	case faces && !hasFront: // its long side goes across the way that the piece faced
		angles = []float64{facing + math.Pi/2 - own, facing - own}
	case !faces && hasFront:
		angles = []float64{facing + math.Pi/2 - own, facing - math.Pi/2 - own}
	case !faces:
		angles = append(angles, facing+math.Pi/2-own)
	}
	for _, shift := range []float64{0, 0.05, 0.1, 0.2} {
		for _, angle := range angles {
			t := pose{to: p.box.Center(), angle: angle}
			t.from = pose{angle: -angle}.apply([]vec{pointcloud.Bounds(pose{angle: angle}.apply(newcomer.body.points)).Center()})[0]
			if wall := p.back(); wall != nil {
				t.to = t.to.Add(wall.normal.Mul(max(wall.gap, 0.03) - wall.clearance(t.apply(newcomer.body.points))))
			}
			if p.support.level() {
				t.to[2] += newcomer.support.gap - p.support.clearance(t.apply(newcomer.body.points))
			}
			for k := range 8 {
				sin, cos := math.Sincos(facing + float64(k)*math.Pi/4)
				if shift > 0 || k == 0 {
					poses = append(poses, pose{t.from, t.to.Add(vec{cos, sin, 0}.Mul(shift)), angle})
				}
			}
		}
	}
	return poses
}
