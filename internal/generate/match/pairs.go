package match

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

const (
	caliper    = 3.0  // the widest gap in log odds within a pair
	candidates = 64   // how many "no" scans each "yes" scan may choose from
	jitter     = 0.25 // the most that the seed adds to a pair's cost
	surplus    = 9    // the most by which a scan's answers of one sort may outnumber the other
)

// A Pair is two cases of one question, by their positions.
type Pair struct{ Question, Yes, No int }

// gaps are what a guesser could go by, as the "yes" side's less the "no" side's: the log odds, the affinity,
// the logarithm of the number of classes, and the answer (1 for "yes") that the affinity suggests.
type gaps [4]float64

// The sum of each gap over a question's pairs stays between these. Sums drift upwards, so the suggested
// answer may never be right more often than wrong.
var lowest, highest = gaps{-12, math.Inf(-1), -6, math.Inf(-1)}, gaps{16, 4, 6, 0}

type offer struct {
	Pair
	gaps gaps
	cost float64
}

// Pairs gives, for each question's cases, pairs of a "yes" and a "no" from two rooms of one type, whose
// contexts make "yes" about as likely. The most alike come first, and a case is used once.
//
// Even so the "yes" side tends to be the likelier and the fuller, by a little in each pair. So a pair is
// taken only while such gaps cancel within its question, and while each scan's answers stay balanced.
func Pairs(questions [][]Case, seed uint64) (pairs []Pair) {
	byQuestion := make([][]offer, len(questions))
	parallel.For(len(questions), func(q int) { byQuestion[q] = offersFor(q, questions[q], seed) })
	offers := slices.Concat(byQuestion...)
	slices.SortStableFunc(offers, byCost)
	sums, used, lean := make([]gaps, len(questions)), map[[2]int]bool{}, map[string]int{}
	for before := -1; before < len(pairs); { // a pair that was put off may fit after later ones
		before = len(pairs)
		for _, o := range offers {
			yes, no := [2]int{o.Question, o.Yes}, [2]int{o.Question, o.No}
			yesScan, noScan := questions[o.Question][o.Yes].Scan, questions[o.Question][o.No].Scan
			sum, balanced := sums[o.Question].plus(o.gaps)
			if !balanced || used[yes] || used[no] || lean[yesScan] >= surplus || lean[noScan] <= -surplus {
				continue
			}
			sums[o.Question], used[yes], used[no] = sum, true, true
			lean[yesScan]++
			lean[noScan]--
			pairs = append(pairs, o.Pair)
		}
	}
	return pairs
}

func byCost(a, b offer) int { return cmp.Compare(a.cost, b.cost) }

// plus adds the gaps, and reports whether each sum is within its bounds.
func (g gaps) plus(other gaps) (sum gaps, balanced bool) {
	for i := range g {
		if sum[i] = g[i] + other[i]; sum[i] < lowest[i] || sum[i] > highest[i] {
			return sum, false
		}
	}
	return sum, true
}

// offersFor returns each eligible "yes" with the nearest "no" cases within the caliper.
func offersFor(question int, cases []Case, seed uint64) (offers []offer) {
	if !slices.ContainsFunc(cases, func(c Case) bool { return c.Eligible && c.Yes }) {
		return nil
	}
	numbers := numberingOf(cases)
	odds, affinity := propensities(cases, numbers), affinities(cases, numbers)
	suggested := suggestions(cases, affinity)
	sets, noes := numbers.sets(), map[string][]int{} // the latter by type of room
	for n, no := range cases {
		if no.Eligible && !no.Yes {
			noes[no.Context.Type] = append(noes[no.Context.Type], n)
		}
	}
	near := make([]offer, 0, candidates+1) // the cheapest so far, in order
	for y, yes := range cases {
		if !yes.Eligible || !yes.Yes {
			continue
		}
		near = near[:0]
		rng := seeded.Rand(seed, append([]string{"match", yes.Scan}, yes.Context.Classes...)...)
		for _, n := range noes[yes.Context.Type] {
			gap, no := odds[y]-odds[n], &cases[n]
			if math.Abs(gap) > caliper || no.Room == yes.Room {
				continue
			}
			distance := distanceOf(len(yes.Context.Classes), len(no.Context.Classes), sets[y].shared(sets[n]))
			if cost := distance + math.Abs(gap)/2 + jitter*rng.Float64(); len(near) < candidates || cost < near[candidates-1].cost {
				at := sort.Search(len(near), func(i int) bool { return near[i].cost > cost })
				near = slices.Insert(near, at, offer{Pair: Pair{question, y, n}, cost: cost})
				near = near[:min(len(near), candidates)]
			}
		}
		for _, o := range near {
			n := o.No
			fuller := math.Log(float64(1+len(yes.Context.Classes)) / float64(1+len(cases[n].Context.Classes)))
			o.gaps = gaps{odds[y] - odds[n], affinity[y] - affinity[n], fuller, suggested[y] - suggested[n]}
			offers = append(offers, o)
		}
	}
	return offers
}
