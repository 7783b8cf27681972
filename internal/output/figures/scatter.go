package figures

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A point is one observation of a scatter plot, in percent.
type point struct {
	name string
	x, y float64
	n    int // sets the disc's area
}

type scatter struct {
	x, y   axis
	points []point
	unit   string // what n counts, in the plural
	named  int    // the most points to label
}

type disc struct {
	at     vg.Point
	radius vg.Length
}

const minRadius, maxRadius vg.Length = 1.3, 5

// finite drops the points that have no place on a plot.
func finite(points []point) []point {
	return slices.DeleteFunc(points, func(p point) bool { return math.IsNaN(p.x+p.y) || math.IsInf(p.x+p.y, 0) })
}

// extent returns the least and the greatest of each coordinate, and of n, over one point or more.
func extent(points []point) (least, most point) {
	least, most = points[0], points[0]
	for _, p := range points {
		least = point{x: min(least.x, p.x), y: min(least.y, p.y), n: min(least.n, p.n)}
		most = point{x: max(most.x, p.x), y: max(most.y, p.y), n: max(most.n, p.n)}
	}
	return least, most
}

func (s scatter) draw() *drawing {
	d, data, at := newChart(s.x, s.y, maxRadius+1) // the padding keeps a disc at 0 clear of the axes
	least, most := extent(s.points)
	// Many discs are drawn smaller, or they would run into one blot.
	largest := maxRadius * vg.Length(min(1, max(0.45, math.Sqrt(80/float64(len(s.points))))))
	radius := func(n int) vg.Length {
		if least.n == most.n {
			return max(minRadius, largest/2)
		}
		return max(minRadius, largest*vg.Length(math.Sqrt(float64(n)/float64(most.n))))
	}
	discs := make([]disc, len(s.points))
	for i, p := range s.points {
		discs[i] = disc{at(p.x, p.y), radius(p.n)}
		d.disc(discs[i])
		d.hints = append(d.hints, hint{around(discs[i].at, radius(p.n), radius(p.n)), fmt.Sprintf("%s: %.1f, %.1f (n = %d)", p.name, p.x, p.y, p.n)})
	}
	names := placer{drawing: d, discs: discs, room: around(data.Min.Add(data.Max).Scale(0.5), data.Size().X/2+maxRadius, data.Size().Y/2+maxRadius)}
	for _, i := range s.telling(discs) {
		if len(names.taken) < s.named {
			names.place(className(s.points[i].name), i)
		}
	}
	if least.n != most.n {
		d.sizeLegend(s.unit, slices.Compact([]int{most.n, (most.n + 3*least.n) / 4, least.n}), radius)
	}
	return d
}

// telling ranks the points that deserve a name: each is the farthest from the mean and from those
// before it, so that the names reach every corner. Standing far out or alone counts, as does a large n.
func (s scatter) telling(discs []disc) (order []int) {
	var mean vg.Point
	for _, d := range discs {
		mean = mean.Add(d.at.Scale(1 / vg.Length(len(discs))))
	}
	worth, alone := make([]float64, len(discs)), make([]vg.Length, len(discs))
	for i, d := range discs {
		worth[i], alone[i] = math.Inf(1), 252
		for j, other := range discs {
			if j != i {
				alone[i] = min(alone[i], distance(d.at, other.at))
			}
		}
	}
	from := mean
	for range min(len(discs), 4*s.named) {
		for i, d := range discs {
			worth[i] = min(worth[i], float64(distance(d.at, from)+2*alone[i]+distance(d.at, mean)/2)*math.Sqrt(d.radius.Points()))
		}
		best := slices.Index(worth, slices.Max(worth))
		order, from, worth[best] = append(order, best), discs[best].at, -1
	}
	return order
}

// sizeLegend shows a disc for each n above the plot, from right to left.
func (d *drawing) sizeLegend(unit string, sizes []int, radius func(int) vg.Length) {
	at := d.Max.Sub(pt(6, 8))
	for _, n := range sizes {
		d.label(strconv.Itoa(n), at, noteSize, draw.XRight)
		at.X -= width(strconv.Itoa(n), noteSize) + 2 + radius(n)
		d.disc(disc{at, radius(n)})
		at.X -= radius(n) + 6
	}
	d.label(unit+":", at, noteSize, draw.XRight)
}

// disc is translucent, so that discs on top of each other all show.
func (d *drawing) disc(c disc) {
	d.DrawGlyphNoClip(draw.GlyphStyle{Color: color.NRGBA{blue.R, blue.G, blue.B, 0x99}, Radius: c.radius, Shape: draw.CircleGlyph{}}, c.at)
}

func distance(a, b vg.Point) vg.Length {
	return vg.Length(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)))
}
