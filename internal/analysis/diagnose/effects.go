package diagnose

import (
	"maps"
	"math"
	"slices"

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

// A slope is the least-squares slope of the outcome y on x, where each stratum has its own intercept
// and its own slope on a covariate z. By Frisch and Waugh's theorem that is Σ x̃ỹ / Σ x̃², where x̃ and
// ỹ are what is left of each after a line in z is fitted within the stratum.
type slope struct {
	strata [][]chance // those in which x̃ is not 0
	x, z   func(chance) float64
}

// moments is how many sums a stratum keeps: of 1, x, y, z, xx, xy, xz, yz and zz.
const moments = 9

func fit(strata [][]chance, x, z func(chance) float64) slope {
	s := slope{x: x, z: z}
	for _, stratum := range strata {
		sums := make([]float64, moments)
		for _, c := range stratum {
			s.add(sums, c)
		}
		if _, xx := partial(sums); xx > 0 {
			s.strata = append(s.strata, stratum)
		}
	}
	return s
}

func (s slope) add(sums []float64, c chance) {
	x, y, z := s.x(c), 0.0, s.z(c)
	if c.claimed {
		y = 1
	}
	for i, v := range [moments]float64{1, x, y, z, x * x, x * y, x * z, y * z, z * z} {
		sums[i] += v
	}
}

// partial returns Σ x̃ỹ and Σ x̃² from the moments of one stratum.
func partial(m []float64) (xy, xx float64) {
	n, x, y, z := m[0], m[1], m[2], m[3]
	if n < 2 {
		return 0, 0
	}
	rounding := 1e-7 * n
	xx, xy = m[4]-x*x/n, m[5]-x*y/n
	if xz, yz, zz := m[6]-x*z/n, m[7]-y*z/n, m[8]-z*z/n; zz > rounding {
		xx, xy = xx-xz*xz/zz, xy-xz*yz/zz
	}
	if xx < rounding {
		return 0, 0
	}
	return xy, xx
}

// pooled returns the slope from the moments of all the strata.
func pooled(sums []float64) float64 {
	var above, below float64
	for m := range slices.Chunk(sums, moments) {
		xy, xx := partial(m)
		above, below = above+xy, below+xx
	}
	return above / below
}

// estimate gives the slope an interval by refitting it without each unit, or nil on too little data.
func (s slope) estimate(unit func(chance) string) *Estimate {
	sums := map[string][]float64{}
	var t tally
	for i, stratum := range s.strata {
		for _, c := range stratum {
			u := unit(c)
			if sums[u] == nil {
				sums[u] = make([]float64, moments*len(s.strata))
			}
			s.add(sums[u][moments*i:], c)
			t.add(c)
		}
	}
	if len(sums) < minUnits || min(t.claimed, t.n-t.claimed) < minEvents {
		return nil
	}
	var sample stats.Sample
	for _, u := range slices.Sorted(maps.Keys(sums)) {
		sample.Add(u, sums[u]...)
	}
	const rounding = 1e-9 // is no effect
	e := sample.Estimate(pooled, stats.Real)
	return estimate(e.Value, e.Low-rounding, e.High+rounding, e.Rooms)
}

// wider returns a, with the interval of b if that is wider.
func wider(a, b *Estimate) *Estimate {
	if a == nil || b == nil {
		return nil
	}
	return &Estimate{a.Value, min(a.Low, b.Low), max(a.High, b.High), a.N}
}
