package figures

import (
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// A chart is as wide as a column of a two-column paper, so its text prints at the size it is set in.
var (
	chartSize = pt(252, 204)
	plotArea  = vg.Rectangle{Min: pt(36, 20), Max: pt(246, 174)}
)

// An axis is linear, from low to high in ticks of step.
type axis struct {
	title           string
	low, high, step float64
}

// percentAxis runs from 0 to 100.
func percentAxis(title string) axis { return axis{title, 0, 100, 20} }

// fittedAxis is the shortest axis of at most five round steps that holds low to high, in percent.
func fittedAxis(title string, low, high float64) axis {
	for _, step := range []float64{1, 2, 5, 10} {
		from := math.Floor(low/step) * step
		if to := max(math.Ceil(high/step)*step, from+step); to-from <= 5*step && to <= 100 {
			return axis{title, from, to, step}
		}
	}
	return axis{title, min(math.Floor(low/20)*20, 80), max(math.Ceil(high/20)*20, 20), 20}
}

func (a axis) ticks() (values []float64) {
	for v := a.low; v <= a.high; v += a.step {
		values = append(values, v)
	}
	return values
}

// place maps a value onto the span from one coordinate to another.
func (a axis) place(v float64, from, to vg.Length) vg.Length {
	return from + (to-from)*vg.Length((v-a.low)/(a.high-a.low))
}

// frame draws the two axis lines, the vertical axis's ticks and grid, and both titles. The vertical
// axis spans inner, which lies within the plot area.
func (d *drawing) frame(xTitle string, y axis, inner vg.Rectangle) {
	left, right, top, bottom := plotArea.Min.X, plotArea.Max.X, plotArea.Min.Y, plotArea.Max.Y
	for _, v := range y.ticks() {
		at := y.place(v, inner.Max.Y, inner.Min.Y)
		d.add(line{from: pt(left, at), to: pt(right, at), color: faint},
			line{from: pt(left-3, at), to: pt(left, at), color: ink},
			label{text: tickText(v), at: pt(left-5, at), size: tickSize, anchor: end})
	}
	d.add(line{from: pt(left, top), to: pt(left, bottom), color: ink},
		line{from: pt(left, bottom), to: pt(right, bottom), color: ink},
		label{text: xTitle, at: pt((left+right)/2, bottom+22), size: titleSize, anchor: middle},
		label{text: y.title, at: pt(8, (top+bottom)/2), size: titleSize, anchor: middle, angle: 90})
}

func (d *drawing) xTick(text string, x vg.Length) {
	bottom := plotArea.Max.Y
	d.add(line{from: pt(x, bottom), to: pt(x, bottom+3), color: ink},
		label{text: text, at: pt(x, bottom+9), size: tickSize, anchor: middle})
}

func tickText(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
