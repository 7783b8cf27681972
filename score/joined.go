package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A joined metric has several runs' statistics side by side in each observation.
type joined struct {
	measure
	bounds stats.Range
	sample *stats.Sample
	values []float64 // each run's own
}

// mean averages the metric over the runs from one position up to another.
func (j *joined) mean(sum []float64, from, to int) float64 {
	total, width := 0.0, len(sum)/len(j.values)
	for n := from; n < to; n++ {
		total += j.of(sum[n*width : (n+1)*width])
	}
	return total / float64(to-from)
}

// joinMetrics returns the metrics that every run has. The runs are on one slice of probes.
func joinMetrics(runs []*Result) []joined {
	own := runs[0].run.tallies
	metrics := make([][]joined, len(own))
	parallel.For(len(own), func(i int) {
		if len(own[i].verdicts) == 0 {
			return
		}
		var tallies []*tally
		for _, r := range runs {
			t := r.run.tallyOf(own[i].measures[0].key)
			if t == nil {
				return
			}
			tallies = append(tallies, t)
		}
		metrics[i] = join(tallies)
	})
	return slices.Concat(metrics...)
}

// join sets one tally of each run side by side, and returns their metrics.
func join(tallies []*tally) []joined {
	type unit struct {
		probe     *record.Probe
		otherRoom string
	}
	n, width := len(tallies[0].verdicts), len(tallies[0].verdicts[0].stats)
	blank, totals := make([]float64, width*len(tallies)), make([]float64, width*len(tallies))
	rowOf, firsts, rows := make(map[unit]int, n), make([]*verdict, 0, n), make([]float64, 0, n*len(blank))
	for run, t := range tallies {
		for i := range t.verdicts {
			v := &t.verdicts[i]
			row, seen := rowOf[unit{v.Probe, v.other.room}]
			if !seen {
				row = len(firsts)
				rowOf[unit{v.Probe, v.other.room}], firsts, rows = row, append(firsts, v), append(rows, blank...)
			}
			for k, x := range v.stats {
				rows[row*len(blank)+run*width+k] += x
				totals[run*width+k] += x
			}
		}
	}
	sample := &stats.Sample{}
	for row, v := range firsts {
		sample.AddPair(v.room, v.other.room, rows[row*len(blank):][:len(blank)]...)
	}
	metrics := make([]joined, len(tallies[0].measures))
	for i, m := range tallies[0].measures {
		metrics[i] = joined{measure: m, bounds: tallies[0].about[i].Range, sample: sample}
		for total := range slices.Chunk(totals, width) {
			metrics[i].values = append(metrics[i].values, m.of(total))
		}
	}
	return metrics
}
