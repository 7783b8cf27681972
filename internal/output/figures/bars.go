package figures

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A series is one colour of bar: a mean for each group, in percent.
type series struct {
	name   string
	color  color.RGBA
	bounds stats.Range // Real draws no interval: the value is not an estimate
	groups map[int]*stats.Sample
}

func newSeries(name string, c color.RGBA, bounds stats.Range) series {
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

func (b bars) draw() drawing {
	d := drawing{size: chartSize}
	y, inner := percentAxis(b.yTitle), plotArea
	inner.Min.Y += 8 // for the value above a full bar
	d.frame(b.xTitle, y, inner)
	height := func(share float64) vg.Length { return y.place(100*share, inner.Max.Y, inner.Min.Y) }

	shown := slices.DeleteFunc(slices.Clone(b.series), func(s series) bool { return len(s.groups) == 0 })
	groups := b.groups()
	slot := inner.Size().X / vg.Length(len(groups))
	thickness := min(0.86*slot/vg.Length(len(shown)), 32)
	for g, group := range groups {
		centre := inner.Min.X + slot*(vg.Length(g)+0.5)
		if every := int(math.Ceil(float64(12 / slot))); g%every == 0 {
			d.xTick(b.groupName(group), centre)
		}
		for i, s := range shown {
			if sample := s.groups[group]; sample != nil {
				x := centre + thickness*(vg.Length(i)-vg.Length(len(shown)-1)/2)
				d.bar(s, sample.Estimate(stats.Mean, s.bounds), x, thickness, height)
			}
		}
	}
	x := plotArea.Min.X
	for _, s := range shown {
		d.add(box{Rectangle: rect(x, 5.5, 7, 7), color: s.color}, label{text: s.name, at: pt(x+10, 9), size: tickSize})
		x += 20 + width(s.name, tickSize)
	}
	return d
}

// bar draws one estimate about x, with its interval and, where it fits, its value.
func (d *drawing) bar(s series, e stats.Estimate, x, thickness vg.Length, height func(float64) vg.Length) {
	top := height(e.Value)
	d.add(box{rect(x-0.46*thickness, top, 0.92*thickness, height(0)-top), s.color, fmt.Sprintf("%s: %.1f (n = %d)", s.name, 100*e.Value, e.N)})
	if s.bounds != stats.Real && !math.IsNaN(e.Low+e.High) {
		low, high, serif := height(e.Low), height(e.High), min(2, thickness/4)
		d.add(line{from: pt(x, low), to: pt(x, high), color: ink},
			line{from: pt(x-serif, low), to: pt(x+serif, low), color: ink},
			line{from: pt(x-serif, high), to: pt(x+serif, high), color: ink})
		top = high
	}
	if thickness >= width("100", noteSize)+1 {
		text := fmt.Sprintf("%.0f", 100*e.Value)
		if e.Value > 0 && text == "0" {
			text = "<1"
		} else if e.Value < 1 && text == "100" {
			text = ">99"
		}
		d.add(label{text: text, at: pt(x, top-5), size: noteSize, anchor: middle})
	}
}
