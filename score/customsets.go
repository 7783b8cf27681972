package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
)

// sets returns the items of each set, and the names of those that lack no answer, in order.
func (r *run) sets(namesOf func(*record.Probe) []string) (whole []string, members map[string][]*item) {
	lacking, members := map[string]int{}, map[string][]*item{}
	for i := range r.probes {
		for _, name := range namesOf(&r.probes[i]) {
			lacking[name]++
		}
	}
	for _, it := range r.items {
		for _, name := range namesOf(it.Probe) {
			members[name] = append(members[name], it)
			if lacking[name]--; lacking[name] == 0 {
				whole = append(whole, name)
			}
		}
	}
	return whole, members
}

// sharedSlices returns the slices that all the items fall in.
func sharedSlices(items []*item) []slice {
	return slices.DeleteFunc(slices.Clone(items[0].slices), func(s slice) bool {
		return slices.ContainsFunc(items, func(it *item) bool { return !slices.Contains(it.slices, s) })
	})
}

// reduceSets gives keep the statistics of each set. They are noted on its last item, and count in the breakdowns that hold all of it.
func (c Custom) reduceSets(t *tally, r *run, public map[*item]*Item, keep func(it, other *item, x []float64)) {
	names, sets := r.sets(c.Sets)
	for _, name := range names {
		set := sets[name]
		members := make([]Item, len(set))
		for i, it := range set {
			members[i] = *public[it]
			members[i].Set = name
		}
		before, last := len(t.verdicts), set[len(set)-1]
		if keep(last, last, c.Reduce(members)); len(t.verdicts) > before {
			t.verdicts[before].slices = sharedSlices(set)
		}
	}
}
