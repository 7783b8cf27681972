package stats

import (
	"cmp"
	"math"
	"slices"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Spearman returns the rank correlation ρ of x and y: Pearson's correlation of their ranks, where
// tied values share their mean rank. Each (x[i], y[i]) is one independent unit.
//
// The 95% interval is Bonett and Wright's, tanh(atanh ρ ± 1.96·√((1 + ρ²/2) / (n − 3))). For it, |ρ|
// is taken as at most what one swap of neighbours leaves, so that a perfect order among a few
// units does not pass for certainty.
//
// All three are NaN with fewer than four units, or where x or y is constant or holds a NaN.
// Spearman panics if the lengths differ.
func Spearman(x, y []float64) (rho, low, high float64) {
	if len(x) != len(y) {
		panic("stats: slice length mismatch")
	}
	if len(x) < 4 || !varies(x) || !varies(y) {
		return math.NaN(), math.NaN(), math.NaN()
	}
	rho = max(-1, min(1, stat.Correlation(ranks(x), ranks(y), nil)))
	n := float64(len(x))
	limit := 1 - 12/(n*(n*n-1))
	r := max(-limit, min(limit, rho))
	half := distuv.UnitNormal.Quantile(0.975) * math.Sqrt((1+r*r/2)/(n-3))
	return rho, min(rho, math.Tanh(math.Atanh(r)-half)), max(rho, math.Tanh(math.Atanh(r)+half))
}

func varies(x []float64) bool { return slices.Min(x) < slices.Max(x) }

// ranks numbers the values from 1 in ascending order. Ties share their mean rank.
func ranks(x []float64) []float64 {
	order := lo.Range(len(x))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(x[a], x[b]) })
	rank := make([]float64, len(x))
	for start, end := 0, 0; start < len(x); start = end {
		for end < len(x) && x[order[end]] == x[order[start]] {
			end++
		}
		for _, i := range order[start:end] {
			rank[i] = float64(start+end+1) / 2
		}
	}
	return rank
}
