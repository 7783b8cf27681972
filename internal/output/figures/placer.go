package figures

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A placer puts names beside discs, where they cover no disc and no other name.
type placer struct {
	*drawing
	room           vg.Rectangle
	discs          []disc
	taken, leaders []vg.Rectangle
}

// directions are where a name may stand, the best first.
var directions = []vg.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: .7, Y: .7}, {X: -.7, Y: .7}, {X: .7, Y: -.7}, {X: -.7, Y: -.7}}

// place names disc i, if there is room. A name that stands off from its disc, or as near to another, gets a leader line.
func (p *placer) place(text string, i int) {
	const beside = 1.5
	d, half := p.discs[i], pt(width(text, noteSize)/2, noteSize/2)
	for _, gap := range []vg.Length{beside, 8, 15} {
		for _, direction := range directions {
			foot, tip := d.at.Add(direction.Scale(d.radius)), d.at.Add(direction.Scale(d.radius+gap))
			centre := tip.Add(pt(half.X*vg.Length(cmp.Compare(direction.X, 0)), half.Y*vg.Length(cmp.Compare(direction.Y, 0))))
			area, padded := around(centre, half.X, half.Y), around(centre, half.X+3, half.Y+1)
			leader := vg.Rectangle{Min: pt(min(foot.X, tip.X), min(foot.Y, tip.Y)), Max: pt(max(foot.X, tip.X), max(foot.Y, tip.Y))}
			switch {
			case reach(p.room, area.Min)+reach(p.room, area.Max) > 0 || overlaps(padded, p.taken) || overlaps(padded, p.leaders):
				continue
			case gap == beside && p.clearOfDiscs(area, i, 4):
			case gap > beside && p.clearOfDiscs(area, i, 1) && p.clearOfDiscs(leader, i, 0) && !overlaps(leader, p.taken):
				p.StrokeLines(draw.LineStyle{Color: grey, Width: pen.Width}, []vg.Point{foot, tip})
				p.leaders = append(p.leaders, leader)
			default:
				continue
			}
			p.label(text, centre, noteSize, draw.XCenter)
			p.taken = append(p.taken, area)
			return
		}
	}
}

// clearOfDiscs reports whether area is at least clearance from every disc but its own.
func (p *placer) clearOfDiscs(area vg.Rectangle, own int, clearance vg.Length) bool {
	for i, d := range p.discs {
		if i != own && reach(area, d.at) < d.radius+clearance {
			return false
		}
	}
	return true
}

// reach is the distance from p to the nearest point of area.
func reach(area vg.Rectangle, p vg.Point) vg.Length {
	return distance(p, pt(min(max(p.X, area.Min.X), area.Max.X), min(max(p.Y, area.Min.Y), area.Max.Y)))
}

func overlaps(a vg.Rectangle, others []vg.Rectangle) bool {
	return slices.ContainsFunc(others, func(b vg.Rectangle) bool {
		return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
	})
}
