package figures

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A series is one colour of bar: a mean for each group, in percent.
type series struct {
	name   string
	color  color.Color
	bounds stats.Range // Real draws no interval: the value is not an estimate
	groups map[int]*stats.Sample
}

func newSeries(name string, c color.Color, bounds stats.Range) series {
	return series{name, c, bounds, map[int]*stats.Sample{}}
}

// observe adds an item's value of a metric to a group, if it has one.
func (s series) observe(group int, it score.Item, metric string) {
	value, ok := it.Metrics[metric]
	if !ok || math.IsNaN(value) {
		return
	}
	if s.groups[group] == nil {
		s.groups[group] = &stats.Sample{}
	}
	s.groups[group].Add(it.Probe.RoomID(), value/100, 1)
}

type bars struct {
	xTitle, yTitle string
	groupName      func(group int) string
	series         []series
}

// groups lists the groups that have a bar, in order.
func (b bars) groups() (all []int) {
	for _, s := range b.series {
		all = slices.AppendSeq(all, maps.Keys(s.groups))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (b bars) draw() *drawing {
	groups := b.groups()
	names := make([]string, len(groups))
	for g := 0; g < len(groups); g += 1 + len(groups)/18 { // more names would touch
		names[g] = b.groupName(groups[g])
	}
	d, data, at := newChart(namedAxis(b.xTitle, names), percentAxis(b.yTitle, 0, 100), 0)
	shown := slices.DeleteFunc(slices.Clone(b.series), func(s series) bool { return len(s.groups) == 0 })
	thickness := min(0.86*data.Size().X/vg.Length(len(groups)*len(shown)), 32)
	key := pt(data.Min.X, d.Max.Y-8)
	for i, s := range shown {
		offset := pt(thickness*(vg.Length(i)-vg.Length(len(shown)-1)/2), 0)
		for g, group := range groups {
			if sample := s.groups[group]; sample != nil {
				d.bar(s, sample.Estimate(stats.Mean, s.bounds), thickness, func(share float64) vg.Point { return at(float64(g), 100*share).Add(offset) })
			}
		}
		d.box(around(key.Add(pt(3.5, 0)), 3.5, 3.5), s.color, "")
		d.label(s.name, key.Add(pt(10, 0)), tickSize, draw.XLeft)
		key.X += 20 + width(s.name, tickSize)
	}
	return d
}

// bar draws one estimate, with its interval and, where it fits, its value.
func (d *drawing) bar(s series, e stats.Estimate, thickness vg.Length, at func(share float64) vg.Point) {
	top, side, serif := at(e.Value), pt(0.46*thickness, 0), pt(min(2, thickness/4), 0)
	d.box(vg.Rectangle{Min: at(0).Sub(side), Max: top.Add(side)}, s.color, fmt.Sprintf("%s: %.1f (n = %d)", s.name, 100*e.Value, e.N))
	if s.bounds != stats.Real && !math.IsNaN(e.Low+e.High) {
		low := at(e.Low)
		top = at(e.High)
		d.StrokeLines(pen, []vg.Point{low, top}, []vg.Point{low.Sub(serif), low.Add(serif)}, []vg.Point{top.Sub(serif), top.Add(serif)})
	}
	if thickness >= width("100", noteSize)+1 {
		text := fmt.Sprintf("%.0f", 100*e.Value)
		if e.Value > 0 && text == "0" {
			text = "<1"
		} else if e.Value < 1 && text == "100" {
			text = ">99"
		}
		d.label(text, top.Add(pt(0, 5)), noteSize, draw.XCenter)
	}
}
