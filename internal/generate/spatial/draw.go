package spatial

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
)

// coinShare is the most that two-way questions may be of the opposite pairs, as one in so many.
// A guesser that keeps its two answers consistent passes half of them without looking.
const coinShare = 8

// A stratum is the pairs of one family that differ in one way.
type stratum struct {
	family  *family
	differs string
}

func (s stratum) coin() bool { return s.differs == record.OppositePair && s.family.reply.closed() }

// A pool holds the bundles that could be used.
type pool map[stratum][]bundle

func (p pool) add(bundles []bundle) {
	if len(bundles) == 0 {
		return
	}
	s := stratum{bundles[0][0].Original.family, bundles[0][0].Differs()}
	p[s] = append(p[s], bundles...)
}

// draw spreads the pairs evenly over the types, and within a type over its strata.
func (p pool) draw(limit int, seed uint64) []Pair {
	strata := slices.SortedFunc(maps.Keys(p), func(a, b stratum) int {
		return cmp.Or(cmp.Compare(a.family.name, b.family.name), cmp.Compare(a.differs, b.differs))
	})
	supply := map[stratum]int{}
	var coins []stratum
	for _, s := range strata {
		p[s] = flatten(shuffled(p[s], seed, "draw", s.family.name, s.differs))
		if s.coin() {
			coins = append(coins, s)
		} else {
			supply[s] = len(p[s])
		}
	}
	// The first sharing shows how many open opposite pairs there will be, and so how many coins may join them.
	open := 0
	for s, n := range share(strata, supply, limit) {
		if s.differs == record.OppositePair {
			open += n
		}
	}
	for _, s := range coins {
		supply[s] = 2 * min(len(p[s]), open/(coinShare-1)/len(coins)/2)
	}
	taken := share(strata, supply, limit)
	for _, s := range coins { // they come in twos, so an odd one's place goes to another stratum
		supply[s] = taken[s] / 2 * 2
	}
	taken = share(strata, supply, limit)
	var pairs []Pair
	for _, s := range strata {
		for i, b := range p[s][:taken[s]/len(p[s][0])] {
			for _, pair := range b {
				if i%2 == 1 {
					pair.Original, pair.Variant = pair.Variant, pair.Original
				}
				pairs = append(pairs, pair)
			}
		}
	}
	return shuffled(pairs, seed, "order")
}

// flatten drops pairs until no class answers over a quarter of those that a family had, whatever
// their keys. Otherwise "floor" would answer what nearly anything rests on.
func flatten(bundles []bundle) []bundle {
	if bundles[0][0].Original.family.reply != anyClass {
		return bundles
	}
	room := allowance{max(1, len(bundles)/4), map[string]int{}}
	return slices.DeleteFunc(bundles, func(b bundle) bool {
		if !room.admits(b[0].Original) || !room.admits(b[0].Variant) {
			return true
		}
		room.spend(b[0].Original, b[0].Variant)
		return false
	})
}

// share returns how many pairs to take from each stratum.
func share(strata []stratum, supply map[stratum]int, limit int) map[stratum]int {
	types := Types()
	members, supplies, totals := make([][]stratum, len(types)), make([][]int, len(types)), make([]int, len(types))
	for _, s := range strata {
		t := slices.Index(types, s.family.kind)
		members[t], supplies[t] = append(members[t], s), append(supplies[t], supply[s])
		totals[t] += supply[s]
	}
	taken := map[stratum]int{}
	for t, quota := range quotas(totals, limit) {
		for i, n := range spread(supplies[t], quota) {
			taken[members[t][i]] = n
		}
	}
	return taken
}

// quotas returns how many pairs each type gives. Without a limit, the plentiful types are cut until
// none has over a third of the pairs, or over twice an even share where there are few types.
func quotas(supply []int, limit int) []int {
	if limit > 0 {
		return spread(supply, limit)
	}
	types := len(slices.DeleteFunc(slices.Clone(supply), func(n int) bool { return n == 0 }))
	quota := slices.Clone(supply)
	for level := slices.Max(supply); ; level-- {
		total := 0
		for i := range quota {
			quota[i] = min(quota[i], level)
			total += quota[i]
		}
		if level*min(types, 6) <= 2*total {
			return quota
		}
	}
}

// spread takes up to total from the supplies, as evenly as they allow.
func spread(supply []int, total int) []int {
	taken := make([]int, len(supply))
	for more := true; more; {
		more = false
		for i := range supply {
			if total > 0 && taken[i] < supply[i] {
				taken[i]++
				total--
				more = true
			}
		}
	}
	return taken
}
