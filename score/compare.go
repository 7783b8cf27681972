package score

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

// Contender is a model in a comparison.
type Contender struct {
	Name string
	// Runs holds the answers of each run. Several, such as training seeds, stand as one: their mean.
	Runs [][]record.Answer
}

// Compare scores each model, and sets each against the first, room by room on the same questions.
// It refuses models that did not answer the same ones; with Options.Partial it compares them on
// those that all of them answered.
func Compare(probes []record.Probe, contenders []Contender, o Options) (*Comparison, error) {
	if len(contenders) < 2 || slices.ContainsFunc(contenders, func(c Contender) bool { return len(c.Runs) == 0 }) {
		return nil, errors.New("a comparison needs two or more models, each with answers")
	}
	out := &Comparison{V: resultVersion, Warnings: []string{}}
	shared := answeredByAll(probes, contenders)
	if o.Partial && len(shared) == 0 {
		return nil, errors.New("the questions differ: there is none that every model answered")
	}
	runs := make([][]*run, len(contenders))
	for i, c := range contenders {
		for _, answers := range c.Runs {
			if o.Partial {
				answers = onlyShared(answers, shared)
			}
			result, err := Score(probes, answers, o)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
			if result.Counts.Unknown > 0 && !o.Partial {
				return nil, fmt.Errorf("%s: the questions differ: it has %s to questions that are not in this set; --partial leaves those out",
					c.Name, table.Plural(result.Counts.Unknown, "answer"))
			}
			out.Signature, runs[i] = result.Signature, append(runs[i], result.run)
			out.warn(c.Name, result.Warnings)
		}
		out.Models = append(out.Models, standing(c.Name, runs[i]))
		if i > 0 {
			out.Differences = append(out.Differences, Difference{A: contenders[0].Name, B: c.Name, Metrics: differences(runs[0], runs[i])})
		}
	}
	return out, nil
}

// answeredByAll returns the ids of the probes that every run answered.
func answeredByAll(probes []record.Probe, contenders []Contender) map[string]bool {
	shared := make(map[string]bool, len(probes))
	for i := range probes {
		shared[probes[i].ID] = true
	}
	for _, c := range contenders {
		for _, answers := range c.Runs {
			still := make(map[string]bool, len(shared))
			for _, a := range answers {
				if a.Error == "" && shared[a.ID] {
					still[a.ID] = true
				}
			}
			shared = still
		}
	}
	return shared
}

func onlyShared(answers []record.Answer, shared map[string]bool) []record.Answer {
	return slices.DeleteFunc(slices.Clone(answers), func(a record.Answer) bool { return !shared[a.ID] })
}

func standing(name string, runs []*run) Standing {
	s := Standing{Name: name, Runs: len(runs), Metrics: Metrics{}}
	for _, key := range sharedKeys(runs) {
		j := join(key, runs)
		e := j.sample.Estimate(func(sum []float64) float64 { return j.mean(sum, 0, len(runs)) }, j.bounds)
		if len(runs) > 1 {
			spread := stat.StdDev(j.values, nil)
			e = e.Widen(spread*spread/float64(len(runs)), float64(len(runs)-1), j.bounds)
			if s.Spread == nil {
				s.Spread = map[string]float64{}
			}
			if !math.IsNaN(spread) {
				s.Spread[key] = 100 * spread
			}
		}
		s.Metrics[key] = metricOf(e)
	}
	return s
}

// differences returns B − A for each metric. Its variance is the jackknife's over rooms, plus that
// of each side's mean over its runs.
func differences(a, b []*run) map[string]Change {
	changes, runs := map[string]Change{}, slices.Concat(a, b)
	for _, key := range sharedKeys(runs) {
		j := join(key, runs)
		e := j.sample.Estimate(func(sum []float64) float64 { return j.mean(sum, len(a), len(runs)) - j.mean(sum, 0, len(a)) }, stats.Real)
		for _, values := range [][]float64{j.values[:len(a)], j.values[len(a):]} {
			if n := float64(len(values)); n > 1 {
				e = e.Widen(stat.Variance(values, nil)/n, n-1, stats.Real)
			}
		}
		changes[key] = Change{metricOf(e), e.P()}
	}
	return changes
}

// sharedKeys lists the metrics that every run has.
func sharedKeys(runs []*run) []string {
	var keys []string
	for _, t := range runs[0].tallies {
		for _, m := range t.measures {
			if !slices.ContainsFunc(runs, func(r *run) bool { found, _ := r.find(m.key); return found == nil }) {
				keys = append(keys, m.key)
			}
		}
	}
	return keys
}

// find returns the tally and measure of a metric, or nil where the run lacks it.
func (r *run) find(key string) (*tally, measure) {
	for _, t := range r.tallies {
		for _, m := range t.measures {
			if m.key == key && len(t.verdicts) > 0 {
				return t, m
			}
		}
	}
	return nil, measure{}
}

// A joined metric has several runs' statistics side by side in each observation.
type joined struct {
	measure
	width  int
	sample stats.Sample
	values []float64 // each run's own
}

func join(key string, runs []*run) *joined {
	type unit struct{ id, room, otherRoom string }
	first, m := runs[0].find(key)
	j := &joined{measure: m, width: len(first.verdicts[0].stats)}
	var order []unit
	rows := map[unit][]float64{}
	for n, r := range runs {
		t, _ := r.find(key)
		total := make([]float64, j.width)
		for _, v := range t.verdicts {
			u := unit{v.ID, v.room, v.otherRoom}
			if rows[u] == nil {
				rows[u], order = make([]float64, j.width*len(runs)), append(order, u)
			}
			for i, x := range v.stats {
				rows[u][n*j.width+i] += x
				total[i] += x
			}
		}
		j.values = append(j.values, m.of(total))
	}
	for _, u := range order {
		j.sample.AddPair(u.room, u.otherRoom, rows[u]...)
	}
	return j
}

// mean averages the metric over the runs from one position up to another.
func (j *joined) mean(sum []float64, from, to int) float64 {
	total := 0.0
	for n := from; n < to; n++ {
		total += j.of(sum[n*j.width : (n+1)*j.width])
	}
	return total / float64(to-from)
}
