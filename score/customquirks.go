package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// Quirk is an oddity of the scorer that a [Custom] metric reproduces. The metric is computed once more
// without it, and the result has a warning where the two differ.
type Quirk struct {
	Says string // what that scorer does, as a clause
	// Judge, Reduce and Value, where set, stand in for the metric's own, and lack the quirk.
	Judge  func(Item) []float64
	Reduce func([]Item) []float64
	Value  func(sum []float64) float64
}

func (c Custom) without(q Quirk) Custom {
	if q.Judge != nil || q.Reduce != nil {
		c.Judge, c.Reduce = q.Judge, q.Reduce
	}
	if q.Value != nil {
		c.Value = q.Value
	}
	return c
}

// warn adds the metric's warnings to its tally.
func (c Custom) warn(t *tally, r *run, items []Item, public map[*item]*Item) {
	if t.err != nil || len(t.verdicts) == 0 {
		return
	}
	if c.Warn != nil {
		t.warnings = append(t.warnings, c.Warn(items)...)
	}
	protocol := r.MetricsProtocol
	if protocol == "" {
		protocol = r.protocol.Name
	}
	for _, q := range c.Quirks {
		mended := c.without(q).tally(r, public)
		if t.err = mended.err; t.err != nil {
			return
		}
		if len(mended.verdicts) == 0 {
			continue
		}
		what, with, without := "the result", 100*t.total(), 100*mended.total()
		if n := t.differing(mended); n > 0 {
			what = table.Plural(n, "item")
		} else if !(with-without > 1e-9 || without-with > 1e-9) {
			continue
		}
		t.warn("protocol %s: %s. That changed %s: %s is %.2f and would be %.2f", protocol, q.Says, what, c.Key, with, without)
	}
}

// total returns the tally's first measure over all its verdicts, of which there must be some.
func (t *tally) total() float64 {
	sum := make([]float64, len(t.verdicts[0].stats))
	for _, v := range t.verdicts {
		for k, x := range v.stats {
			sum[k] += x
		}
	}
	return t.measures[0].of(sum)
}

// differing counts the items on which two tallies disagree, or which only one of them has.
func (t *tally) differing(other *tally) (n int) {
	left := make(map[*item][]float64, len(t.verdicts))
	for _, v := range t.verdicts {
		left[v.item] = v.stats
	}
	for _, v := range other.verdicts {
		if !slices.Equal(left[v.item], v.stats) {
			n++
		}
		delete(left, v.item)
	}
	return n + len(left)
}
