package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSpearmanSharesTiedRanks(t *testing.T) {
	// The ranks are 1, 2.5, 2.5, 4, 5 and 2, 1, 3, 4.5, 4.5.
	rho, low, high := Spearman([]float64{1, 7, 7, 8, 100}, []float64{3, 2, 5, 9, 9})
	if want := 7.5 / 9.5; math.Abs(rho-want) > 1e-12 || !(low < 0 && rho < high && high < 1) {
		t.Errorf("got %v (%v to %v), want %v", rho, low, high, want)
	}
	if rho, low, _ := Spearman([]float64{1, 2, 3, 4}, []float64{1, 4, 9, 16}); math.Abs(rho-1) > 1e-12 || low > 0 {
		t.Errorf("four units in order: %v, from %v", rho, low)
	}
}

func TestSpearmanUndefined(t *testing.T) {
	for _, x := range [][]float64{{}, {1, 2, 3}, {2, 2, 2, 2}, {1, 2, math.NaN(), 4}} {
		if rho, _, _ := Spearman(x, []float64{1, 2, 3, 4}[:len(x)]); !math.IsNaN(rho) {
			t.Errorf("%v: got %v", x, rho)
		}
	}
}

func TestSpearmanCoverage(t *testing.T) {
	const pearson, trials = 0.6, 2000
	truth, r, covered := 6/math.Pi*math.Asin(pearson/2), rand.New(rand.NewPCG(1, 2)), 0
	x, y := make([]float64, 25), make([]float64, 25)
	for range trials {
		for i := range x {
			x[i] = r.NormFloat64()
			y[i] = pearson*x[i] + 0.8*r.NormFloat64()
		}
		if _, low, high := Spearman(x, y); low <= truth && truth <= high {
			covered++
		}
	}
	if share := float64(covered) / trials; share < 0.935 || share > 0.975 {
		t.Errorf("the interval covers %v", share)
	}
}
