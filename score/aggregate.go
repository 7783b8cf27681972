package score

import (
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/stats"
)

// aggregate computes each metric over all its verdicts, and over each slice of them.
func (r *Result) aggregate(tallies []*tally) {
	r.Metrics, r.By = Metrics{}, map[string]map[string]Metrics{}
	estimates := make([]map[slice][]Metric, len(tallies))
	parallel.For(len(tallies), func(i int) { estimates[i] = tallies[i].estimate() })
	for i, t := range tallies {
		for s, metrics := range estimates[i] {
			for k, m := range t.measures {
				r.metricsIn(s)[m.key] = metrics[k]
			}
		}
	}
}

// metricsIn returns the metrics of a slice, to be added to.
func (r *Result) metricsIn(s slice) Metrics {
	if s == (slice{}) {
		return r.Metrics
	}
	if r.By[s.tag] == nil {
		r.By[s.tag] = map[string]Metrics{}
	}
	if r.By[s.tag][s.value] == nil {
		r.By[s.tag][s.value] = Metrics{}
	}
	return r.By[s.tag][s.value]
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
		for k, m := range t.measures {
			metrics[s] = append(metrics[s], metricOf(sample.Estimate(m.of, t.about[k].Range)))
		}
	}
	return metrics
}
