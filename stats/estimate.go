package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// MinRooms is the fewest rooms at which the intervals were shown to hold their 95%.
const MinRooms = 10

// Range says which values a score can take, and so what shape its interval has.
type Range int

// The ranges.
const (
	Real        Range = iota // any value, such as a difference: value ± t·se
	NonNegative              // from 0 up, such as CIDEr: the same on the scale of logarithms
	Fraction                 // from 0 to 1, such as ROUGE-L: Wilson's interval at the same variance
	Proportion               // a share of yes-or-no outcomes: also never narrower than if they were independent
)

// Estimate is a score with its 95% interval. What is undefined is NaN.
type Estimate struct {
	Value, Low, High float64
	StdErr           float64
	Degrees          float64 // of freedom, for Student's t
	N, Rooms         int     // the observations, and the rooms that they lie in

	bounds Range
}

// Estimate applies score to the sum of the observations, and finds its interval by a jackknife
// over rooms with t quantiles. Score returns NaN where it is undefined, and must not change or keep sum.
func (s *Sample) Estimate(score func(sum []float64) float64, r Range) Estimate {
	nan := math.NaN()
	e := Estimate{Value: nan, Low: nan, High: nan, StdErr: nan, Degrees: nan, N: s.total.n, Rooms: len(s.rooms), bounds: r}
	if e.N == 0 {
		return e
	}
	e.Value, e.StdErr, e.Degrees = score(s.total.sum), math.Sqrt(s.variance(score)), s.degrees()
	return e.withInterval()
}

// Widen adds an independent source of variance, such as training seeds, that was estimated with the
// given degrees of freedom. The degrees combine as in Welch's test.
func (e Estimate) Widen(variance, degrees float64) Estimate {
	if !(variance > 0) {
		return e
	}
	own := e.StdErr * e.StdErr
	e.StdErr = math.Sqrt(own + variance)
	e.Degrees = (own + variance) * (own + variance) / (own*own/e.Degrees + variance*variance/degrees)
	return e.withInterval()
}

func (e Estimate) withInterval() Estimate {
	if math.IsNaN(e.Value + e.StdErr) {
		return e
	}
	t := quantile(e.Degrees)
	switch e.bounds {
	case Real:
		e.Low, e.High = e.Value-t*e.StdErr, e.Value+t*e.StdErr
	case NonNegative:
		e.Low, e.High = logInterval(e.Value, t*e.StdErr)
	case Fraction, Proportion:
		e.Low, e.High = wilson(e.Value, e.effectiveSize(), t)
	}
	return e
}

// quantile is how many standard errors a 95% interval reaches to either side.
func quantile(degrees float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: degrees}.Quantile(0.975)
}

// logInterval is symmetric in the logarithm of the value, which suits a skewed score. Where the
// margin exceeds the value, that scale means nothing and the plain interval is cut at 0.
func logInterval(value, margin float64) (low, high float64) {
	if margin >= value {
		return 0, value + margin
	}
	factor := math.Exp(margin / value)
	return value / factor, value * factor
}

// effectiveSize is the number of independent yes-or-no outcomes that would have this variance.
// Where every outcome is the same the variance says nothing, and their number stands in.
func (e Estimate) effectiveSize() float64 {
	const rounding = 1e-8
	spread := e.Value * (1 - e.Value)
	if spread < rounding || e.StdErr < rounding {
		return float64(e.N)
	}
	size := spread / (e.StdErr * e.StdErr)
	if e.bounds == Proportion {
		size = min(size, float64(e.N))
	}
	return size
}

// wilson returns the p for which |value − p| ≤ t·√(p(1−p)/n).
func wilson(value, n, t float64) (low, high float64) {
	k := t * t / n
	centre := (value + k/2) / (1 + k)
	margin := math.Sqrt(max(k*value*(1-value), 0)+k*k/4) / (1 + k)
	return min(max(centre-margin, 0), value), max(min(centre+margin, 1), value)
}

// P returns the two-sided p-value of the hypothesis that the true value is 0.
func (e Estimate) P() float64 {
	switch {
	case math.IsNaN(e.Value + e.StdErr):
		return math.NaN()
	case math.Abs(e.Value) < 1e-12:
		return 1
	case e.StdErr == 0:
		return 0
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: e.Degrees}.Survival(math.Abs(e.Value)/e.StdErr)
}

// Mean is the score of observations (x, 1): the mean of x. More generally it is sum[0] / sum[1],
// and NaN where sum[1] is 0.
func Mean(sum []float64) float64 {
	if sum[1] < 1e-9 {
		return math.NaN()
	}
	return sum[0] / sum[1]
}
