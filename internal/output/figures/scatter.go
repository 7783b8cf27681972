package figures

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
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

const (
	minRadius vg.Length = 1.3
	maxRadius vg.Length = 5
	nameWidth vg.Length = 84
)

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

func (s scatter) draw() drawing {
	d := drawing{size: chartSize}
	// The margin keeps a disc at 0 or 100 clear of the axes.
	margin := pt(maxRadius+1, maxRadius+1)
	inner := vg.Rectangle{Min: plotArea.Min.Add(margin), Max: plotArea.Max.Sub(margin)}
	d.frame(s.x.title, s.y, inner)
	for _, v := range s.x.ticks() {
		d.xTick(tickText(v), s.x.place(v, inner.Min.X, inner.Max.X))
	}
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
		discs[i] = disc{
			at:     pt(s.x.place(p.x, inner.Min.X, inner.Max.X), s.y.place(p.y, inner.Max.Y, inner.Min.Y)),
			radius: radius(p.n), color: blue,
			hint: fmt.Sprintf("%s: %.1f, %.1f (n = %d)", p.name, p.x, p.y, p.n),
		}
		d.add(discs[i])
	}
	names := placer{discs: discs}
	for _, i := range s.telling(discs) {
		if len(names.taken) < s.named {
			d.add(names.place(shorten(s.points[i].name, noteSize, nameWidth), i)...)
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
		worth[i], alone[i] = math.Inf(1), chartSize.X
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
	const y = 9
	x := plotArea.Max.X
	for _, n := range sizes {
		text, r := strconv.Itoa(n), radius(n)
		d.add(label{text: text, at: pt(x, y), size: noteSize, anchor: end})
		x -= width(text, noteSize) + 2 + r
		d.add(disc{at: pt(x, y), radius: r, color: blue})
		x -= r + 6
	}
	d.add(label{text: unit + ":", at: pt(x, y), size: noteSize, anchor: end})
}

func distance(a, b vg.Point) vg.Length {
	return vg.Length(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)))
}
