package score

import (
	"maps"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/stats"
)

// The keys of the metrics that say whether a model looks. Among the items that share a prompt, let J be the others
// of item i, rescans of its room aside, and c(r, i) the credit that reply r earns against i's truth:
//
//	gain(i)  = c(reply of i, i) − mean over J of c(reply of j, i)
//	reach(i) = 1 − mean over J of c(first truth of j, i)
//
// A model whose replies do not depend on the scene expects 0 in both.
const (
	Sight     = "sight"      // Σ gain / Σ reach, which is 100 for the oracle
	SceneGain = "scene_gain" // the mean of gain, which needs no truth for the other scenes
)

var sightKeys = []string{Sight, SceneGain}

var sightScorer = scorer{sightMetrics, []Descriptor{
	{Key: Sight, Label: "Sight", Better: Higher, Weight: 99},
	{Key: SceneGain, Label: "Scene gain", Better: Higher, Weight: 20},
}}

// sightMetrics gives sight and scene_gain. They are no sums over items, so the tally has no verdicts and
// adds them to the result itself. Each slice is scored as if it were the whole set.
func sightMetrics(r *run) []*tally {
	bySlice := r.meetings(true)
	parts := slices.Collect(maps.Keys(bySlice))
	found := make([]Metrics, len(parts))
	parallel.For(len(parts), func(i int) {
		found[i] = Metrics{}
		for _, key := range sightKeys {
			if e := estimateGain(key, weighted{bySlice[parts[i]], 1}); e.N > 0 {
				found[i][key] = sightMetric(e)
			}
		}
	})
	return []*tally{{finish: func(result *Result) {
		for i, s := range parts {
			if len(found[i]) > 0 {
				maps.Copy(result.metricsIn(s), found[i])
			}
		}
	}}}
}

// meetings returns the prompts' showings in the whole set, and in each slice if asked.
func (r *run) meetings(sliced bool) map[slice][]meeting {
	bySlice := map[slice][]meeting{}
	for _, p := range r.prompts {
		for i := range p.showings {
			s := &p.showings[i]
			for _, part := range s.slices {
				if part != (slice{}) && !sliced {
					continue
				}
				ms := bySlice[part]
				if len(ms) == 0 || ms[len(ms)-1].prompt != p {
					ms = append(ms, meeting{prompt: p})
					bySlice[part] = ms
				}
				ms[len(ms)-1].members = append(ms[len(ms)-1].members, s)
			}
		}
	}
	return bySlice
}

// A weighted run is one part of a mean or a difference of runs that answered the same probes.
type weighted struct {
	meetings []meeting
	weight   float64
}

// estimateGain returns the weighted sum of the runs' sight or scene_gain. Its N is 0 where there is none.
func estimateGain(key string, runs ...weighted) stats.Estimate {
	n := float64(len(runs))
	g := gains{overReach: key == Sight, rooms: map[string]bool{}}
	for _, run := range runs {
		g.factor = n * run.weight // since the denominator is added n times
		for _, m := range run.meetings {
			g.add(m)
		}
	}
	// A pair of scenes with different truths is one chance to show sight, and has a reach of 2. A model that
	// takes a share s of its chances misses them all in (1 − s)^chances of runs.
	chances := g.sum.Total().Below / n
	if key == Sight {
		chances /= 2
	}
	e := g.sum.Estimate(1 - math.Pow(0.025, 1/chances))
	if !math.IsNaN(e.Value) {
		e.N, e.Rooms = g.items/len(runs), len(g.rooms)
	}
	return e
}

// sightMetric cuts the interval to what a model can score.
func sightMetric(e stats.Estimate) Metric {
	e.Low, e.High = max(e.Low, min(e.Value, -1)), min(e.High, max(e.Value, 1))
	return tested(e)
}

// weigh returns the runs as the parts of their mean times a sign, and the value of each.
func weigh(key string, runs []*Result, sign float64) (parts []weighted, values []float64) {
	for _, r := range runs {
		parts = append(parts, weighted{r.run.meetings(false)[slice{}], sign / float64(len(runs))})
		values = append(values, r.Metrics[key].Value/100)
	}
	return parts, values
}

// meanSight returns the mean of several runs' sight or scene_gain, and each run's own.
func meanSight(key string, runs []*Result) (stats.Estimate, []float64) {
	parts, values := weigh(key, runs, 1)
	return acrossRuns(estimateGain(key, parts...), values), values
}

// sightDifference returns b's sight or scene_gain minus a's, paired term by term.
func sightDifference(key string, a, b []*Result) stats.Estimate {
	minus, ofA := weigh(key, a, -1)
	plus, ofB := weigh(key, b, 1)
	return acrossRuns(acrossRuns(estimateGain(key, slices.Concat(minus, plus)...), ofA), ofB)
}
