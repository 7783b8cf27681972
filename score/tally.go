package score

import (
	"fmt"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A tally holds the verdicts from which one or more metrics follow.
type tally struct {
	measures []measure
	verdicts []verdict
	warnings []string
	settings []string // "name:value", for the signature
	err      error
}

func (t *tally) warn(format string, args ...any) {
	t.warnings = append(t.warnings, fmt.Sprintf(format, args...))
}

// A measure is a metric as a function of summed statistics, from 0 to 1 unless bounds says otherwise.
type measure struct {
	key    string
	of     func(sum []float64) float64
	bounds stats.Range
}

// A verdict is the statistics of one item, or of the group of which it is the original.
type verdict struct {
	*item
	otherRoom string // the second room of a pair of scenes; else the item's own
	stats     []float64
}

// meanOf starts a tally whose one metric is the mean of the values given to add.
func meanOf(key string, bounds stats.Range) *tally {
	return &tally{measures: []measure{{key, stats.Mean, bounds}}}
}

// add records a value for a tally made by meanOf.
func (t *tally) add(it *item, value float64) { t.addStats(it, value, 1) }

func (t *tally) addStats(it *item, x ...float64) {
	t.verdicts = append(t.verdicts, verdict{it, it.room, x})
}

// addPair records a value that depends on two items, which may lie in two rooms.
func (t *tally) addPair(original, other *item, value float64) {
	t.verdicts = append(t.verdicts, verdict{original, other.room, []float64{value, 1}})
}

// ratio is the metric sum[above] / sum[below], which is undefined where the latter is 0.
func ratio(above, below int) func([]float64) float64 {
	return func(sum []float64) float64 { return stats.Mean([]float64{sum[above], sum[below]}) }
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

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
			samples[s].AddPair(v.room, v.otherRoom, v.stats...)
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

// slice notes for each item the slices that it falls in: the whole, its tags, its turn, and its
// kind where the set mixes several.
func (r *run) slice() {
	mixed := false
	for _, it := range r.items {
		mixed = mixed || it.Kind != r.items[0].Kind
	}
	for _, it := range r.items {
		it.slices = make([]slice, 1, 1+len(it.Tags))
		for tag, value := range it.Tags {
			if tag != "" && tag != "turn" && tag != "kind" {
				it.slices = append(it.slices, slice{tag, value})
			}
		}
		if it.Turn > 0 {
			it.slices = append(it.slices, slice{"turn", strconv.Itoa(it.Turn)})
		}
		if mixed {
			it.slices = append(it.slices, slice{"kind", string(it.Kind)})
		}
	}
}

// rows lists each item with its own value of each metric.
func (r *run) rows() []fileio.Row {
	rows := make([]fileio.Row, len(r.items))
	rowOf := make(map[*item]*fileio.Row, len(r.items))
	for i, it := range r.items {
		rowOf[it] = &rows[i]
		rows[i].Add("v", resultVersion)
		rows[i].Add("id", it.ID)
		rows[i].Add("group", it.Group)
		rows[i].Add("answer", it.answer)
		if it.form != freeText {
			rows[i].Add("rule", it.rule)
			rows[i].Add("reply", it.reply.Answer)
		}
	}
	for _, t := range r.tallies {
		var last *item
		for _, v := range t.verdicts {
			if v.item == last {
				continue // a group with several variants: its row shows the first pair
			}
			last = v.item
			for _, m := range t.measures {
				rowOf[v.item].Add(m.key, number(100*m.of(v.stats)))
			}
		}
	}
	return rows
}
