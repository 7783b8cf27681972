package figures

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// A placer puts names beside discs, where they cover no disc and no other name.
type placer struct {
	discs   []disc
	taken   []vg.Rectangle
	leaders []line
}

// directions are where a name may stand, the best first.
var directions = []vg.Point{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}, {X: .7, Y: -.7}, {X: -.7, Y: -.7}, {X: .7, Y: .7}, {X: -.7, Y: .7}}

// place returns the marks that name disc i, or none where there is no room. A name that stands off
// from its disc, or as near to another, gets a leader line.
func (p *placer) place(text string, i int) []mark {
	const beside = 1.5
	d, w := p.discs[i], width(text, noteSize)
	for _, gap := range []vg.Length{beside, 8, 15} {
		for _, direction := range directions {
			tip := d.at.Add(direction.Scale(d.radius + gap))
			area := rect(tip.X-w*before(direction.X), tip.Y-noteSize*before(direction.Y), w, noteSize)
			name := label{text: text, at: pt(area.Min.X+w*before(direction.X), area.Min.Y+noteSize/2), size: noteSize, anchor: anchor(before(direction.X))}
			leader := line{from: d.at.Add(direction.Scale(d.radius)), to: tip, color: grey}
			switch {
			case gap == beside && p.free(area, i, 4):
				p.taken = append(p.taken, area)
				return []mark{name}
			case gap > beside && p.free(area, i, 1) && p.clear(leader, i):
				p.taken, p.leaders = append(p.taken, area), append(p.leaders, leader)
				return []mark{leader, name}
			}
		}
	}
	return nil
}

// before is the share of a name that lies before its tip, along one coordinate of its direction.
func before(direction vg.Length) vg.Length {
	switch {
	case direction > 0:
		return 0
	case direction < 0:
		return 1
	}
	return 0.5
}

// free reports whether area is in the plot, clear of names and leaders, and at least clearance from
// every disc but its own.
func (p *placer) free(area vg.Rectangle, own int, clearance vg.Length) bool {
	if area.Min.X < plotArea.Min.X+1 || area.Max.X > chartSize.X-1 || area.Min.Y < plotArea.Min.Y-4 || area.Max.Y > plotArea.Max.Y-1 {
		return false
	}
	for i, d := range p.discs {
		if i != own && reach(area, d.at) < d.radius+clearance {
			return false
		}
	}
	padded := vg.Rectangle{Min: area.Min.Sub(pt(3, 1)), Max: area.Max.Add(pt(3, 1))}
	return !slices.ContainsFunc(p.taken, func(other vg.Rectangle) bool { return overlap(padded, other) }) &&
		!slices.ContainsFunc(p.leaders, func(l line) bool { return overlap(padded, l.bounds()) })
}

// clear reports whether a leader crosses no name, and no disc but its own.
func (p *placer) clear(leader line, own int) bool {
	for i, d := range p.discs {
		if i != own && reach(leader.bounds(), d.at) < d.radius {
			return false
		}
	}
	return !slices.ContainsFunc(p.taken, func(name vg.Rectangle) bool { return overlap(leader.bounds(), name) })
}

func (l line) bounds() vg.Rectangle {
	return vg.Rectangle{Min: pt(min(l.from.X, l.to.X), min(l.from.Y, l.to.Y)), Max: pt(max(l.from.X, l.to.X), max(l.from.Y, l.to.Y))}
}

// reach is the distance from p to the nearest point of area.
func reach(area vg.Rectangle, p vg.Point) vg.Length {
	return distance(p, pt(min(max(p.X, area.Min.X), area.Max.X), min(max(p.Y, area.Min.Y), area.Max.Y)))
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
