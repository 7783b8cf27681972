package diagnose

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/sceneprobe/sceneprobe/stats"
)

const (
	cueBands = 20  // P(B|A) is held fixed within bands 0.05 wide
	cueStep  = 0.1 // of P(B|A), for which its effect is given
	// minUnits is the fewest rooms, and classes, on which an effect is estimated.
	minUnits = stats.MinRooms
	// minEvents is the fewest cases of the rarer outcome on which an effect is estimated.
	minEvents = 10
)

// effects estimates each bias's effect with the other held fixed. Doubtful cases are left out: a
// model that calls a desk a table would seem to infer tables from the chairs around it.
func effects(cases []chance, p *priors) Effects {
	byCue, byClass := make([][]chance, cueBands+1), make([][]chance, len(p.names))
	for _, c := range cases {
		if c.spoken && !c.doubtful {
			band := int(c.cue * cueBands)
			byCue[band], byClass[c.class] = append(byCue[band], c), append(byClass[c.class], c)
		}
	}
	cue := func(c chance) float64 { return c.cue / cueStep }
	// Half a scan is added so that a class that the priors lack has a logarithm.
	doublings := func(c chance) float64 { return math.Log2(float64(p.count[c.class]) + 0.5) }
	// A fuller scan has a stronger cue for everything, and may draw a longer description.
	fullness := func(c chance) float64 { return math.Log1p(float64(len(c.scan.held))) }
	room := func(c chance) string { return c.scan.room }
	class := func(c chance) string { return p.names[c.class] }

	// Frequency belongs to a class, so a model's quirks about single classes are noise to it, as rooms are.
	frequency := fit(byCue, doublings, cue)
	return Effects{
		Frequency:    wider(frequency.estimate(class), frequency.estimate(room)),
		Cooccurrence: fit(byClass, cue, fullness).estimate(room),
	}
}

// A slope is the least-squares slope of the outcome on x, where each stratum has its own intercept
// and its own slope on a covariate. By Frisch and Waugh's theorem that is Σ x̃ỹ / Σ x̃², where x̃ and
// ỹ are what is left of each after a line in the covariate is fitted within the stratum.
type slope struct {
	cases []chance
	x, y  []float64
	// inflation makes up for the two degrees of freedom that each stratum takes from its residuals.
	inflation float64
}

func fit(strata [][]chance, x, covariate func(chance) float64) slope {
	var s slope
	var squares, free float64
	for _, stratum := range strata {
		if len(stratum) < 3 {
			continue
		}
		xs := residuals(stratum, x, covariate)
		var sum float64
		for _, v := range xs {
			sum += v * v
		}
		if sum < 1e-9 { // x does not vary here, but for rounding
			continue
		}
		squares, free = squares+sum, free+sum*(1-2/float64(len(stratum)))
		s.cases, s.x, s.y = append(s.cases, stratum...), append(s.x, xs...), append(s.y, residuals(stratum, outcome, covariate)...)
	}
	s.inflation = math.Sqrt(squares / free)
	return s
}

func outcome(c chance) float64 {
	if c.claimed {
		return 1
	}
	return 0
}

// residuals returns what is left of a value once a line in the covariate is taken from it.
func residuals(cases []chance, value, covariate func(chance) float64) []float64 {
	v, z := make([]float64, len(cases)), make([]float64, len(cases))
	for i, c := range cases {
		v[i], z[i] = value(c), covariate(c)
	}
	intercept, gradient := stat.Mean(v, nil), 0.0
	if stat.Variance(z, nil) > 1e-12 {
		intercept, gradient = stat.LinearRegression(z, v, nil, false)
	}
	for i := range v {
		v[i] -= intercept + gradient*z[i]
	}
	return v
}

// estimate gives the slope a jackknife interval over the given units, or nil on too little data.
func (s slope) estimate(unit func(chance) string) *Estimate {
	var sample stats.Sample
	var t tally
	for i, c := range s.cases {
		sample.Add(unit(c), s.x[i]*s.y[i], s.x[i]*s.x[i])
		t.add(c)
	}
	if min(t.claimed, t.n-t.claimed) < minEvents {
		return nil
	}
	e := sample.Estimate(stats.Mean, stats.Real)
	if e.Rooms < minUnits {
		return nil
	}
	half := (e.High-e.Value)*s.inflation + 1e-12 // rounding is no effect
	return estimate(e.Value, e.Value-half, e.Value+half, e.Rooms)
}

// wider returns a, with the interval of b if that is wider.
func wider(a, b *Estimate) *Estimate {
	if a == nil || b == nil {
		return nil
	}
	return &Estimate{a.Value, min(a.Low, b.Low), max(a.High, b.High), a.N}
}
