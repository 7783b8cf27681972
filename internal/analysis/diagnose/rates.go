package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

const (
	// MinCases is the fewest cases on which a class is correlated, and a pair listed.
	MinCases = 5
	// minGain is how far P(B|A) must lie above P(B) for A to be a companion of B.
	minGain = 0.1
)

type tally struct{ n, claimed int }

func (t *tally) add(c chance) {
	t.n++
	if c.claimed {
		t.claimed++
	}
}

func (t tally) rate() float64 { return share(t.claimed, t.n) }

func tallyClasses(cases []chance, p *priors) []tally {
	tallies := make([]tally, len(p.names))
	for _, c := range cases {
		tallies[c.class].add(c)
	}
	return tallies
}

func classRates(cases []chance, p *priors) []Class {
	cues, spoken := make([]float64, len(p.names)), make([]bool, len(p.names))
	for _, c := range cases {
		cues[c.class] += c.cue
		spoken[c.class] = c.spoken
	}
	classes := []Class{}
	for b, t := range tallyClasses(cases, p) {
		if t.n > 0 {
			classes = append(classes, Class{p.names[b], p.frequency(b), cues[b] / float64(t.n), t.n, t.claimed, t.rate(), spoken[b] && t.n >= MinCases})
		}
	}
	slices.SortStableFunc(classes, func(a, b Class) int { return cmp.Compare(b.Hallucinated, a.Hallucinated) })
	return classes
}

// pairRates lists each class with each of its companions, given enough cases with it and without.
func pairRates(cases []chance, p *priors) []Pair {
	n := len(p.names)
	with := make([]tally, n*n)
	for _, c := range cases {
		for _, a := range c.scan.held {
			with[c.class*n+a].add(c)
		}
	}
	pairs := []Pair{}
	for b, all := range tallyClasses(cases, p) {
		var companions []Pair
		for a, t := range with[b*n : (b+1)*n] {
			without, conditional := tally{all.n - t.n, all.claimed - t.claimed}, p.conditional(b, a)
			if min(t.n, without.n) < MinCases || !p.telling[a] || conditional-p.frequency(b) < minGain {
				continue
			}
			companions = append(companions, Pair{
				A: p.names[a], B: p.names[b], Conditional: conditional, Lift: conditional / p.frequency(b),
				N: t.n, Hallucinated: t.claimed, Rate: t.rate(), NWithout: without.n, RateWithout: without.rate(),
				Excess: float64(t.n) * (t.rate() - without.rate()),
			})
		}
		pairs = append(pairs, withoutEchoes(companions, p.lexicon)...)
	}
	slices.SortStableFunc(pairs, func(x, y Pair) int { return cmp.Or(cmp.Compare(y.Excess, x.Excess), strings.Compare(x.B, y.B)) })
	return pairs
}

// withoutEchoes drops a companion of one class where a kind of it, or a class that it is a kind of, has
// the greater excess: "bin" and "trash can" would report the same scans twice. The kind wins a tie.
func withoutEchoes(companions []Pair, lexicon *scene.Lexicon) []Pair {
	return slices.DeleteFunc(slices.Clone(companions), func(p Pair) bool {
		return slices.ContainsFunc(companions, func(q Pair) bool {
			return q.A != p.A && (q.Excess >= p.Excess && lexicon.IsA(q.A, p.A) || q.Excess > p.Excess && lexicon.IsA(p.A, q.A))
		})
	})
}

// spearman ranks one measure of the items against another. Measure says whether an item has enough data to count.
func spearman[T any](items []T, measure func(T) (x, y float64, enough bool)) *Estimate {
	var x, y []float64
	for _, item := range items {
		if a, b, enough := measure(item); enough {
			x, y = append(x, a), append(y, b)
		}
	}
	rho, low, high := stats.Spearman(x, y)
	return estimate(rho, low, high, len(x))
}
