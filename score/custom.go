package score

import (
	"fmt"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

// Custom is a metric of the caller's own, for Options.Metrics. Like ours, it is a function of statistics
// that add up, and so it gets room-level intervals, breakdowns by tag and paired tests in [Compare].
//
// Exactly one of Judge and Reduce is set. It returns equally many finite numbers each time, or none where
// the metric does not apply. The items that it sees hold their values of our own metrics.
type Custom struct {
	Descriptor
	// Judge returns the statistics of one item. Repeats are controls, and are not shown to it.
	Judge func(Item) []float64
	// Reduce returns those of one group: its original, then its variants. A group that lacks an answer is left out.
	Reduce func([]Item) []float64
	// Sets, if given, names the sets that a probe is in. Reduce is then shown the items of each set, in order, in place of groups.
	Sets func(*record.Probe) []string
	// Value turns summed statistics into the metric, where 1 is printed as 100. It may be called from several
	// goroutines, and returns NaN where it is undefined. Nil means the mean of a single statistic.
	Value func(sum []float64) float64
	// Replaces puts the metric in place of ours with the same key, as a protocol does. Ours must be computed alone, as accuracy and mra are.
	Replaces bool
	// Quirks are those of the scorer that the metric reproduces.
	Quirks []Quirk
	// Warn, if set, sees all the items once, and returns any further warnings for the result.
	Warn func([]Item) []string
}

// itemColumns are those of [Result.WriteItems] that are no metric.
var itemColumns = []string{"v", "id", "group", "answer", "rule", "reply", "scene_id", "named", "absent", "claims"}

// tally gathers the metric's statistics, given each item as the caller sees it.
func (c Custom) tally(r *run, public map[*item]*Item) *tally {
	t := &tally{measures: []measure{{c.Key, c.Value}}}
	if c.Key == "" || slices.Contains(itemColumns, c.Key) || (c.Judge == nil) == (c.Reduce == nil) {
		t.err = fmt.Errorf("the metric %q needs a key that is none of %q, and either Judge or Reduce", c.Key, itemColumns)
		return t
	}
	width := 0
	if c.Value == nil {
		t.measures[0].of, width = stats.Mean, 1
	}
	keep := func(it, other *item, x []float64) {
		if len(x) == 0 || t.err != nil {
			return
		}
		if width == 0 {
			width = len(x)
		}
		if len(x) != width || slices.ContainsFunc(x, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }) {
			t.err = fmt.Errorf("the metric %q has the statistics %v for %q; they must be finite and %d in number", c.Key, x, it.ID, width)
		}
		if x = slices.Clone(x); c.Value == nil {
			x = append(x, 1)
		}
		t.keep(verdict{it, other, it.slices, x})
	}
	for _, it := range r.items {
		if c.Judge != nil && it.Role != record.Repeat {
			keep(it, it, c.Judge(*public[it]))
		}
	}
	switch {
	case c.Reduce == nil:
	case c.Sets != nil:
		c.reduceSets(t, r, public, keep)
	default:
		c.reduceGroups(r, public, keep)
	}
	return t
}

// reduceGroups gives keep the statistics of each group that lacks no answer.
func (c Custom) reduceGroups(r *run, public map[*item]*Item, keep func(it, other *item, x []float64)) {
	for _, g := range r.groups {
		if g.gaps == 0 {
			members, other := []Item{*public[g.original]}, g.original
			for _, it := range g.variants {
				if members = append(members, *public[it]); other.room == g.original.room {
					other = it
				}
			}
			keep(g.original, other, c.Reduce(members))
		}
	}
}
