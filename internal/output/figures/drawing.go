package figures

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// A drawing is a page that is recorded once and replayed in each format. Lengths are in points, from the bottom left.
type drawing struct {
	draw.Canvas
	record *recorder.Canvas
	hints  []hint
}

// A hint is the text that a browser shows while the pointer is over an area.
type hint struct {
	vg.Rectangle
	text string
}

const titleSize, tickSize, noteSize vg.Length = 9, 8, 7

// Blue and vermilion are from Okabe and Ito's palette, which colour-blind readers can tell apart.
var (
	blue      = color.NRGBA{0x00, 0x72, 0xb2, 0xff}
	vermilion = color.NRGBA{0xd5, 0x5e, 0x00, 0xff}
	grey      = color.Gray{0x99}
	pen       = draw.LineStyle{Color: color.Gray{0x22}, Width: 0.6}
)

func newDrawing(width, height vg.Length) *drawing {
	record := new(recorder.Canvas)
	return &drawing{Canvas: draw.NewCanvas(record, width, height), record: record}
}

// newPlot returns empty axes in the figures' style.
func newPlot(x, y axis) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for to, from := range map[*plot.Axis]axis{&p.X: x, &p.Y: y} {
		to.Label.Text, to.Min, to.Max, to.Tick.Marker = from.title, from.low, from.high, from.ticks
		to.Label.TextStyle.Font, to.Tick.Label.Font = sans(titleSize), sans(tickSize)
		to.LineStyle, to.Tick.LineStyle, to.Tick.Length, to.Label.Padding, to.Padding = pen, pen, 3, 3, 0
	}
	return p
}

// plot draws p, leaving the given margins, and returns the area of its data and where a value lies in it.
func (d *drawing) plot(p *plot.Plot, left, right, bottom, top vg.Length) (vg.Rectangle, func(x, y float64) vg.Point) {
	page := draw.Crop(d.Canvas, left, -right, bottom, -top)
	p.Draw(page)
	data := p.DataCanvas(page)
	toX, toY := p.Transforms(&data)
	return data.Rectangle, func(x, y float64) vg.Point { return pt(toX(x), toY(y)) }
}

// newChart is as wide as a column of a two-column paper, so its text prints at the size it is set in.
// It has a grid, and room for a legend above it.
func newChart(x, y axis, padding vg.Length) (d *drawing, data vg.Rectangle, at func(x, y float64) vg.Point) {
	d, p := newDrawing(252, 204), newPlot(x, y)
	p.X.Padding, p.Y.Padding = padding, padding
	p.Y.Min, p.Y.Max = y.low-1e-9, y.high+1e-9 // or rounding drops the grid's outer lines
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: color.Gray{0xe8}, Width: pen.Width}})
	data, at = d.plot(p, 3, 6, 3, 22)
	return d, data, at
}

func (d *drawing) box(area vg.Rectangle, c color.Color, text string) {
	d.SetColor(c)
	d.Fill(area.Path())
	if text != "" {
		d.hints = append(d.hints, hint{area, text})
	}
}

// label writes text with its middle line through at.
func (d *drawing) label(text string, at vg.Point, size vg.Length, align draw.XAlignment) {
	d.FillText(draw.TextStyle{Color: color.Black, Font: sans(size), Handler: plot.DefaultTextHandler, XAlign: align}, at.Sub(pt(0, 0.42*size)), text)
}

type axis struct {
	title     string
	low, high float64
	ticks     plot.ConstantTicks
}

// percentAxis is the shortest axis of at most five round steps that holds low to high, and ends by 100.
func percentAxis(title string, low, high float64) axis {
	a, step := axis{title: title, low: min(math.Floor(low/20)*20, 80), high: max(math.Ceil(high/20)*20, 20)}, 20.0
	for _, finer := range []float64{10, 5, 2, 1} {
		from := math.Floor(low/finer) * finer
		if to := max(math.Ceil(high/finer)*finer, from+finer); to-from <= 5*finer && to <= 100 {
			a.low, a.high, step = from, to, finer
		}
	}
	for v := a.low; v <= a.high; v += step {
		a.ticks = append(a.ticks, plot.Tick{Value: v, Label: strconv.Itoa(int(v))})
	}
	return a
}

// namedAxis has a slot for each name, about 0, 1, 2 and so on.
func namedAxis(title string, names []string) axis {
	a := axis{title: title, low: -0.5, high: float64(len(names)) - 0.5}
	for i, name := range names {
		a.ticks = append(a.ticks, plot.Tick{Value: float64(i), Label: name})
	}
	return a
}

func pt(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

// around returns the rectangle that reaches x and y to either side of centre.
func around(centre vg.Point, x, y vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: centre.Sub(pt(x, y)), Max: centre.Add(pt(x, y))}
}
