package score

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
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
	if len(contenders) < 2 || slices.ContainsFunc(contenders, Contender.silent) {
		return nil, errors.New("a comparison needs two or more models, each with answers")
	}
	return Standings(probes, contenders, o)
}

func (c Contender) silent() bool { return len(c.Runs) == 0 }

// Alone returns a result of [Score] as the [Standings] of its one model.
func (r *Result) Alone(name string) *Comparison {
	c := &Comparison{V: resultVersion, Warnings: r.Warnings}
	c.add(name, []*Result{r}, []*Result{r})
	return c
}

// Standings is [Compare] for one model or more. One alone has no differences.
func Standings(probes []record.Probe, contenders []Contender, o Options) (*Comparison, error) {
	if len(contenders) == 0 || slices.ContainsFunc(contenders, Contender.silent) {
		return nil, errors.New("standings need a model, and each must have answers")
	}
	o = o.withDefaults()
	o.Malformed = nil
	out := &Comparison{V: resultVersion, Warnings: []string{}}
	var shared map[string]bool
	if o.Partial {
		if shared = answeredByAll(probes, contenders); len(shared) == 0 {
			return nil, errors.New("the questions differ: there is none that every model answered")
		}
	}
	var judgedBy []string
	var first []*Result // the others' runs are dropped once they are set against these
	for i, c := range contenders {
		runs, err := c.score(probes, shared, o)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		for _, result := range runs {
			if judges := result.run.judges(); judges != "" && !slices.Contains(judgedBy, judges) {
				judgedBy = append(judgedBy, judges)
			}
			out.warn(c.Name, result.Warnings)
		}
		if i == 0 {
			first = runs
		}
		out.add(c.Name, runs, first)
	}
	if len(judgedBy) > 1 {
		out.Warnings = append(out.Warnings, fmt.Sprintf("the runs were marked by different judges, %q, so a difference in %s may be the judges'", judgedBy, JudgeScore))
	}
	return out, nil
}

// add enters a model's runs, and sets them against the first model's: on the whole, and on each set.
func (c *Comparison) add(name string, runs, first []*Result) {
	if len(c.Models) > 0 {
		c.Differences = append(c.Differences, Difference{A: c.Models[0].Name, B: name, Metrics: differences(first, runs)})
	}
	c.Models, c.Signature, c.described = append(c.Models, standing(name, runs)), runs[len(runs)-1].Signature, first[0].described
	for set := range first[0].Sets {
		if c.Sets == nil {
			c.Sets = map[string]*Comparison{}
		}
		if c.Sets[set] == nil {
			c.Sets[set] = &Comparison{V: resultVersion, Warnings: []string{}}
		}
		c.Sets[set].add(name, inSet(set, runs), inSet(set, first))
	}
}

// score scores each run: on all the probes, or with Options.Partial on the shared ones.
func (c Contender) score(probes []record.Probe, shared map[string]bool, o Options) ([]*Result, error) {
	var runs []*Result
	unshared := func(a record.Answer) bool { return !shared[a.ID] }
	for _, answers := range c.Runs {
		if o.Partial && slices.ContainsFunc(answers, unshared) {
			answers = slices.DeleteFunc(slices.Clone(answers), unshared)
		}
		result, err := Score(probes, answers, o)
		if err != nil {
			return nil, err
		}
		if n := result.Counts.Unknown; n > 0 {
			return nil, fmt.Errorf("the questions differ: it has %s to questions that are not in this set; Options.Partial leaves those out", table.Plural(n, "answer"))
		}
		runs = append(runs, result)
	}
	return runs, nil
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

// standing returns a model's scores: those of its one run, or the mean of several.
func standing(name string, runs []*Result) Standing {
	s := Standing{Name: name, Runs: len(runs), Judgement: runs[0].Judgement, Metrics: runs[0].Metrics}
	if len(runs) == 1 {
		return s
	}
	s.Metrics, s.Spread = Metrics{}, map[string]float64{}
	for _, j := range joinMetrics(runs) {
		e := j.sample.Estimate(func(sum []float64) float64 { return j.mean(sum, 0, len(runs)) }, j.bounds)
		spread := stat.StdDev(j.values, nil)
		s.Metrics[j.key] = metricOf(e.Widen(spread*spread/float64(len(runs)), float64(len(runs)-1)))
		if !math.IsNaN(spread) {
			s.Spread[j.key] = 100 * spread
		}
	}
	for _, key := range sightKeys {
		if e, each := meanSight(key, runs); e.N > 0 {
			s.Metrics[key], s.Spread[key] = sightMetric(e), 100*stat.StdDev(each, nil)
		}
	}
	s.Judgement = judgementOf(runs, s.Metrics)
	return s
}

// differences returns B − A for each metric. Its variance is the jackknife's over rooms, plus that
// of each side's mean over its runs.
func differences(a, b []*Result) map[string]Change {
	changes, runs := map[string]Change{}, slices.Concat(a, b)
	for _, j := range joinMetrics(runs) {
		e := j.sample.Estimate(func(sum []float64) float64 { return j.mean(sum, len(a), len(runs)) - j.mean(sum, 0, len(a)) }, stats.Real)
		e = acrossRuns(acrossRuns(e, j.values[:len(a)]), j.values[len(a):])
		changes[j.key] = Change{metricOf(e), e.P()}
	}
	for _, key := range sightKeys {
		if e := sightDifference(key, a, b); e.N > 0 {
			changes[key] = Change{metricOf(e), e.P()}
		}
	}
	return changes
}

// acrossRuns widens an estimate by the variance of the mean of several runs' values.
func acrossRuns(e stats.Estimate, values []float64) stats.Estimate {
	if n := float64(len(values)); n > 1 {
		return e.Widen(stat.Variance(values, nil)/n, n-1)
	}
	return e
}
