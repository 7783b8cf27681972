package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestOneObservationARoomIsStudentsInterval(t *testing.T) {
	x := []float64{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8}
	var s Sample
	for i, v := range x {
		s.Add(strconv.Itoa(i), v, 1)
	}
	got := s.Estimate(Mean, Real)
	mean, sd := stat.MeanStdDev(x, nil)
	margin := 2.200985 * sd / math.Sqrt(12) // t at 11 degrees of freedom
	if math.Abs(got.Low-(mean-margin)) > 1e-5 || math.Abs(got.High-(mean+margin)) > 1e-5 {
		t.Errorf("got %+v, want %v ± %v", got, mean, margin)
	}
}

func TestCopiesWithinARoomDoNotNarrowTheInterval(t *testing.T) {
	var once, often Sample
	for room := range 20 {
		once.Add(strconv.Itoa(room), float64(room%2), 1)
		for range 50 {
			often.Add(strconv.Itoa(room), float64(room%2), 1)
		}
	}
	a, b := once.Estimate(Mean, Proportion), often.Estimate(Mean, Proportion)
	if math.Abs(a.Low-b.Low) > 1e-9 || math.Abs(a.High-b.High) > 1e-9 {
		t.Errorf("one a room: %+v; fifty copies a room: %+v", a, b)
	}
}

func TestTooLittleDataGivesNoNarrowInterval(t *testing.T) {
	var s Sample
	if e := s.Estimate(Mean, Proportion); !math.IsNaN(e.Value) {
		t.Errorf("empty sample: %+v", e)
	}
	for i := range 10 {
		s.Add("a", float64(i%2), 1)
	}
	if e := s.Estimate(Mean, Proportion); e.Value != 0.5 || !math.IsNaN(e.Low) {
		t.Errorf("one room: %+v", e)
	}
	for i := range 10 {
		s.Add("b", float64(i%2), 1)
	}
	if e := s.Estimate(Mean, Real); e.High-e.Low < 1 {
		t.Errorf("two rooms that agree by chance: %+v", e)
	}
}

func TestUnanimousOutcomesAreNotCertain(t *testing.T) {
	var s Sample
	for room := range 12 {
		s.Add(strconv.Itoa(room), 1, 1)
	}
	if e := s.Estimate(Mean, Proportion); e.High != 1 || e.Low > 0.8 {
		t.Errorf("12 of 12: %+v", e)
	}
}

// world draws yes-or-no outcomes whose rate is exactly truth. A share icc of the variance of the
// latent normal variable belongs to the rooms.
type world struct {
	rooms      int
	truth, icc float64
	pairs      bool
}

func (w world) draw(rng *rand.Rand) *Sample {
	effects := make([]float64, w.rooms)
	for i := range effects {
		effects[i] = rng.NormFloat64()
	}
	cut := distuv.UnitNormal.Quantile(w.truth)
	s := &Sample{}
	for a := range w.rooms {
		for range int(30*math.Exp(0.6*rng.NormFloat64())) + 1 { // rooms differ in size, as ScanQA's do
			b, effect := a, effects[a]
			if w.pairs {
				b = (a + 1 + rng.IntN(w.rooms-1)) % w.rooms
				effect = (effects[a] + effects[b]) / math.Sqrt2
			}
			outcome := 0.0
			if math.Sqrt(w.icc)*effect+math.Sqrt(1-w.icc)*rng.NormFloat64() < cut {
				outcome = 1
			}
			s.AddPair(strconv.Itoa(a), strconv.Itoa(b), outcome, 1)
		}
	}
	return s
}

// TestCoverage prints the table in docs/evidence.md when run with -v.
func TestCoverage(t *testing.T) {
	const runs = 1000
	for _, pairs := range []bool{false, true} {
		for _, rooms := range []int{10, 25, 71} {
			t.Run(fmt.Sprintf("pairs=%v/rooms=%d", pairs, rooms), func(t *testing.T) {
				t.Parallel()
				for _, w := range []world{{rooms, 0.5, 0.1, pairs}, {rooms, 0.3, 0.3, pairs}, {rooms, 0.15, 0.2, pairs}} {
					rng, covered := rand.New(rand.NewPCG(1, uint64(rooms))), 0
					for range runs {
						if e := w.draw(rng).Estimate(Mean, Proportion); e.Low <= w.truth && w.truth <= e.High {
							covered++
						}
					}
					percent := 100 * float64(covered) / runs
					t.Logf("rate %.2f, room share %.1f: %.1f%%", w.truth, w.icc, percent)
					if percent < 92 || percent > 98 {
						t.Errorf("%+v: covered in %.1f%% of runs, want 92 to 98", w, percent)
					}
				}
			})
		}
	}
}
