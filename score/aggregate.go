package score

import (
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A slice names part of the items: those whose tag has a value.
type slice struct{ tag, value string }

// aggregate computes each metric over all its verdicts, and over each slice of them.
func aggregate(tallies []*tally) (Metrics, map[string]map[string]Metrics) {
	overall, by := Metrics{}, map[string]map[string]Metrics{}
	estimates := make([]map[slice][]Metric, len(tallies))
	parallel.For(len(tallies), func(i int) { estimates[i] = tallies[i].estimate() })
	for i, t := range tallies {
		for s, metrics := range estimates[i] {
			into := overall
			if s != (slice{}) {
				if by[s.tag] == nil {
					by[s.tag] = map[string]Metrics{}
				}
				if by[s.tag][s.value] == nil {
					by[s.tag][s.value] = Metrics{}
				}
				into = by[s.tag][s.value]
			}
			for k, m := range t.measures {
				into[m.key] = metrics[k]
			}
		}
	}
	return overall, by
}

// estimate computes the tally's measures within each slice. The zero slice holds every verdict.
func (t *tally) estimate() map[slice][]Metric {
	samples := map[slice]*stats.Sample{}
	for _, v := range t.verdicts {
		for _, s := range v.slices {
			if samples[s] == nil {
				samples[s] = &stats.Sample{}
			}
			samples[s].AddPair(v.room, v.other.room, v.stats...)
		}
	}
	metrics := make(map[slice][]Metric, len(samples))
	for s, sample := range samples {
		for _, m := range t.measures {
			metrics[s] = append(metrics[s], metricOf(sample.Estimate(m.of, m.bounds)))
		}
	}
	return metrics
}

// facets are the breakdowns that follow from a probe's fields. One applies where it gives a value
// for some item, and, unless always, tells some items apart. It hides a tag of the same name.
var facets = []struct {
	name   string
	of     func(*item) string
	always bool
}{
	{"turn", func(it *item) string { return positive(it.Turn) }, true},
	{"choices", func(it *item) string { return positive(len(it.Choices)) }, true},
	{"image", func(it *item) string { return yesNo(it.Image != "") }, false},
	{"kind", func(it *item) string { return string(it.Kind) }, false},
}

func positive(n int) string {
	if n <= 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// slice notes for each item the slices that it falls in: the whole, its facets and its tags.
func (r *run) slice() {
	for _, it := range r.items {
		it.slices = make([]slice, 1, 1+len(it.Tags))
	}
	hidden := map[string]bool{"": true}
	for _, f := range facets {
		if !f.always && !slices.ContainsFunc(r.items, func(it *item) bool { return f.of(it) != f.of(r.items[0]) }) {
			continue
		}
		for _, it := range r.items {
			if value := f.of(it); value != "" {
				it.slices, hidden[f.name] = append(it.slices, slice{f.name, value}), true
			}
		}
	}
	for _, it := range r.items {
		for tag, value := range it.Tags {
			if !hidden[tag] {
				it.slices = append(it.slices, slice{tag, value})
			}
		}
	}
}
