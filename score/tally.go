package score

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/stats"
)

// A tally holds the verdicts from which one or more metrics follow.
type tally struct {
	measures []measure
	about    []Descriptor // of each measure; set as the run takes the tally
	verdicts []verdict
	warnings []string
	settings []string      // "name:value", for the signature
	finish   func(*Result) // if set, adds to the result what is not a metric
	err      error
}

func (t *tally) warn(format string, args ...any) {
	t.warnings = append(t.warnings, fmt.Sprintf(format, args...))
}

// set notes for the signature something that the metrics depend on.
func (t *tally) set(name, value string) {
	if setting := name + ":" + value; value != "" && !slices.Contains(t.settings, setting) {
		t.settings = append(t.settings, setting)
	}
}

// alsoIn counts the last verdict in one more slice than its item's. It hides a tag of the same name.
func (t *tally) alsoIn(tag, value string) {
	v := &t.verdicts[len(t.verdicts)-1]
	v.slices = slices.DeleteFunc(slices.Clone(v.slices), func(s slice) bool { return s.tag == tag })
	v.slices = append(v.slices, slice{tag, value})
}

// A measure is a metric as a function of summed statistics.
type measure struct {
	key string
	of  func(sum []float64) float64
}

// A verdict is the statistics of one item, or of the group of which it is the original.
type verdict struct {
	*item
	other  *item // the second of a pair, which may lie in another room; else the item itself
	slices []slice
	stats  []float64
}

// meanOf starts a tally whose one metric is the mean of the values given to add.
func meanOf(key string) *tally { return &tally{measures: []measure{{key, stats.Mean}}} }

// expect makes room for n verdicts.
func (t *tally) expect(n int) *tally {
	t.verdicts = slices.Grow(t.verdicts, n)
	return t
}

// add records a value for a tally made by meanOf.
func (t *tally) add(it *item, value float64) { t.addStats(it, value, 1) }

func (t *tally) addStats(it *item, x ...float64) { t.keep(verdict{it, it, it.slices, x}) }

// addPair records a value that depends on two items, which may lie in two rooms.
func (t *tally) addPair(original, other *item, value float64) {
	t.keep(verdict{original, other, original.slices, []float64{value, 1}})
}

// keep doubles the room for verdicts as it fills. Append's smaller steps would allocate five times their size.
func (t *tally) keep(v verdict) {
	if n := len(t.verdicts); n == cap(t.verdicts) {
		t.verdicts = slices.Grow(t.verdicts, n)
	}
	t.verdicts = append(t.verdicts, v)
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

// take adds a scorer's tallies to the run. It refuses a set in which one key would stand for two
// metrics, as em does for both dialogues and plain questions.
func (r *run) take(own []Descriptor, tallies ...*tally) error {
	for _, t := range tallies {
		if r.parts != nil && !r.pools(t) {
			continue
		}
		if t.err != nil {
			return t.err
		}
		for _, m := range t.measures {
			t.about = append(t.about, describe(m.key, own))
			if other := r.tallyOf(m.key); other != nil && len(t.verdicts) > 0 {
				if a, b := other.verdicts[0].Kind, t.verdicts[0].Kind; a != b {
					return fmt.Errorf("%s means different things for %s and %s probes; score each kind from a file of its own, or give each its own tag \"set\"", m.key, a, b)
				}
				return fmt.Errorf("two metrics have the key %q; give each its own, or score each form of answer from a file of its own", m.key)
			}
		}
		r.tallies, r.warnings, r.settings = append(r.tallies, t), append(r.warnings, t.warnings...), append(r.settings, t.settings...)
	}
	return nil
}

// tallyOf returns the tally that has verdicts on a metric, or nil.
func (r *run) tallyOf(key string) *tally {
	for _, t := range r.tallies {
		if len(t.verdicts) > 0 && indexOf(t.about, key) >= 0 {
			return t
		}
	}
	return nil
}
