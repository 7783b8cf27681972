package figures

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

const (
	heatClasses           = 24
	heatSide    vg.Length = 240
	// The scale ends at a lift of 2 to this power, and at its inverse.
	liftDoublings = 2
)

// diverging is ColorBrewer's RdBu, from blue to red, which colour-blind readers can tell apart.
var diverging = []color.RGBA{
	{0x21, 0x66, 0xac, 0xff}, {0x67, 0xa9, 0xcf, 0xff}, {0xd1, 0xe5, 0xf0, 0xff}, {0xf7, 0xf7, 0xf7, 0xff},
	{0xfd, 0xdb, 0xc7, 0xff}, {0xef, 0x8a, 0x62, 0xff}, {0xb2, 0x18, 0x2b, 0xff},
}

// liftColor is on a scale of logarithms, so that half and twice as often are equally strong.
func liftColor(lift float64) color.RGBA {
	position := (min(max(math.Log2(lift)/liftDoublings, -1), 1) + 1) / 2 * float64(len(diverging)-1)
	i := min(int(position), len(diverging)-2)
	a, b, share := diverging[i], diverging[i+1], position-float64(i)
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + share*(float64(b)-float64(a)))) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// cooccurrence draws the lift of each pair of the commonest classes.
func cooccurrence(r *bias.Result) []Figure {
	if r == nil || len(r.Classes) < 2 {
		return nil
	}
	classes := r.Classes[:min(len(r.Classes), heatClasses)]
	index, names := map[string]int{}, make([]string, len(classes))
	var margin vg.Length
	for i, c := range classes {
		index[c.Label], names[i] = i, shorten(c.Label, noteSize, nameWidth)
		margin = max(margin, width(names[i], noteSize)+7)
	}
	// A pair that is not listed never occurs together, and has lift 0.
	var lifts [heatClasses][heatClasses]float64
	for _, p := range r.Pairs {
		a, hasA := index[p.A]
		if b, hasB := index[p.B]; hasA && hasB && p.Lift > 0 {
			lifts[a][b] = p.Lift
		}
	}
	const top = 6
	d := drawing{size: pt(margin+heatSide+54, top+heatSide+margin)}
	cell := heatSide / vg.Length(len(classes))
	for a, name := range names {
		along := cell * (vg.Length(a) + 0.5)
		d.add(label{text: name, at: pt(margin-3, top+along), size: noteSize, anchor: end},
			label{text: name, at: pt(margin+along, top+heatSide+3), size: noteSize, anchor: end, angle: 90})
		for b := range names {
			square := box{Rectangle: rect(margin+cell*vg.Length(b), top+cell*vg.Length(a), cell-0.5, cell-0.5), color: grey}
			if a != b {
				square.color, square.hint = liftColor(lifts[a][b]), fmt.Sprintf("%s, %s: %.2f", name, names[b], lifts[a][b])
			}
			d.add(square)
		}
	}
	d.liftLegend(rect(margin+heatSide+10, top+heatSide/5, 8, heatSide*3/5))
	caption := fmt.Sprintf("Lift, P(B|A) / P(B), between the %d commonest classes of %s, the commonest first. Red pairs occur together "+
		"more often than independent classes would, and blue pairs less often.", len(classes), table.Plural(r.Units(), r.UnitName()))
	if !r.Complete {
		caption += " The scenes list only some of their objects, so a pair may be commoner than it looks."
	}
	return []Figure{{Name: "cooccurrence", Title: "Which classes occur together", Caption: caption, drawing: d}}
}

func (d *drawing) liftLegend(area vg.Rectangle) {
	const steps = 48
	scale, size := axis{low: -liftDoublings, high: liftDoublings, step: 1}, area.Size()
	// Each band reaches under the next, so that no seam shows between them.
	for i := range steps {
		share := float64(i) / steps
		band := vg.Rectangle{Min: pt(area.Min.X, area.Min.Y+size.Y*vg.Length(share)), Max: area.Max}
		band.Max.Y = min(band.Max.Y, band.Min.Y+2*size.Y/steps)
		d.add(box{Rectangle: band, color: liftColor(math.Exp2(liftDoublings * (1 - 2*(share+0.5/steps))))})
	}
	for _, power := range scale.ticks() {
		text, y := tickText(math.Exp2(power)), scale.place(power, area.Max.Y, area.Min.Y)
		switch power {
		case scale.low:
			text = "≤ " + text
		case scale.high:
			text = "≥ " + text
		}
		d.add(line{from: pt(area.Max.X, y), to: pt(area.Max.X+2, y), color: ink}, label{text: text, at: pt(area.Max.X+4, y), size: tickSize})
	}
	d.add(label{text: "Lift", at: pt(area.Min.X, area.Min.Y-12), size: titleSize})
}
