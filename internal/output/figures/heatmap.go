package figures

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

const heatClasses = 24

// liftColor is on a scale of logarithms from a quarter to four, so that half and twice as often are equally strong.
func liftColor(lift float64) color.Color {
	scale := moreland.SmoothBlueRed()
	scale.SetMin(-2)
	scale.SetMax(2)
	scale.SetConvergePoint(0)
	c, _ := scale.At(min(max(math.Log2(lift), -2), 2)) // it fails only outside the scale
	return c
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
		index[c.Label], names[i] = i, className(c.Label)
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
	d, p := newDrawing(margin+294, margin+246), newPlot(namedAxis("", names), namedAxis("", names))
	p.Y.Scale = plot.InvertedScale{Normalizer: p.Y.Scale}
	p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.Tick.Label.Font, a.Color, a.Tick.Color = sans(noteSize), color.Transparent, color.Transparent
	}
	data, at := d.plot(p, 3, 54, 3, 6)
	half := data.Size().Scale(0.5 / vg.Length(len(names)))
	for a := range names {
		for b := range names {
			if square := around(at(float64(b), float64(a)), half.X-0.25, half.Y-0.25); a == b {
				d.box(square, grey, "")
			} else {
				d.box(square, liftColor(lifts[a][b]), fmt.Sprintf("%s, %s: %.2f", names[a], names[b], lifts[a][b]))
			}
		}
	}
	d.liftLegend(margin + 48)
	caption := fmt.Sprintf("Lift, P(B|A) / P(B), between the %d commonest classes of %s, the commonest first. Red pairs occur together "+
		"more often than independent classes would, and blue pairs less often.", len(classes), table.Plural(r.Units(), r.UnitName()))
	if !r.Complete {
		caption += " The scenes list only some of their objects, so a pair may be commoner than it looks."
	}
	return []Figure{{Name: "cooccurrence", Title: "Which classes occur together", Caption: caption, drawing: d}}
}

func (d *drawing) liftLegend(bottom vg.Length) {
	ticks := plot.ConstantTicks{{Value: -2, Label: "≤ 0.25"}, {Value: -1, Label: "0.5"}, {Label: "1"}, {Value: 1, Label: "2"}, {Value: 2, Label: "≥ 4"}}
	p := newPlot(axis{high: 1}, axis{low: -2, high: 2, ticks: ticks})
	p.HideX()
	area, at := d.plot(p, d.Max.X-46, 8, bottom, 54)
	// Each band reaches under the next, so that no seam shows between them.
	for power := -2.0; power < 2; power += 1.0 / 16 {
		d.box(vg.Rectangle{Min: at(0, power), Max: at(1, min(power+0.2, 2))}, liftColor(math.Exp2(power+1.0/32)), "")
	}
	d.label("Lift", area.Max.Add(pt(0, 12)), titleSize, draw.XRight)
}
