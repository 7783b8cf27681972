package stats

import "math"

// Contrasts estimates a ratio of two sums whose terms each set two rooms against each other, such as
// a reply given in one room judged by the truth of another. Any two terms that share a room may be
// correlated. Rooms are numbered by the caller. The zero value is empty and ready to use.
type Contrasts struct {
	total          Term
	rooms, bridges terms
	inside         terms // what lies within one room
}

// Term is a part of the numerator and of the denominator of a ratio. Below is never negative.
type Term struct{ Above, Below float64 }

func (t *Term) add(u Term) { t.Above, t.Below = t.Above+u.Above, t.Below+u.Below }

// terms holds sums by room or by pair of rooms, in the order of their first use, so that they always add up alike.
type terms struct {
	sums []Term
	at   map[[2]int]int
}

func (ts *terms) add(a, b int, t Term) {
	i, ok := ts.at[[2]int{a, b}]
	if !ok {
		if ts.at == nil {
			ts.at = map[[2]int]int{}
		}
		i = len(ts.sums)
		ts.at[[2]int{a, b}], ts.sums = i, append(ts.sums, Term{})
	}
	ts.sums[i].add(t)
}

// Add records a term between two rooms, or within one.
func (c *Contrasts) Add(a, b int, t Term) {
	c.total.add(t)
	c.rooms.add(a, a, t)
	if a == b {
		c.inside.add(a, a, t)
		return
	}
	c.rooms.add(b, b, t)
	c.bridges.add(min(a, b), max(a, b), t)
}

// AddAgainstMany records the sum of all the terms between a room and many others, without naming those.
// Each term is to be given twice, once with each of its rooms. This takes linear time where
// [Contrasts.Add] would take quadratic, and overstates the variance by about one part in their number.
func (c *Contrasts) AddAgainstMany(room int, t Term) {
	c.total.add(Term{t.Above / 2, t.Below / 2})
	c.rooms.add(room, room, t)
}

// Total returns the sum of the terms.
func (c *Contrasts) Total() Term { return c.total }

// Estimate returns the ratio, with the variance of a jackknife over rooms from which what two rooms
// share is taken out once, as a [Sample] does. N and Rooms are left for the caller to set.
//
// Terms that are all alike have no variance, and yet a few of them prove little. So the interval
// reaches at least leastMargin to either side, and [Estimate.P] agrees with it.
func (c *Contrasts) Estimate(leastMargin float64) Estimate {
	nan := math.NaN()
	e := Estimate{Value: Mean([]float64{c.total.Above, c.total.Below}), Low: nan, High: nan, StdErr: nan, Degrees: nan}
	if math.IsNaN(e.Value) {
		return e
	}
	if math.Abs(e.Value) < 1e-12 { // rounding, where the terms cancel
		e.Value = 0
	}
	shared := c.without(c.bridges, e.Value)
	e.Degrees = c.degrees()
	e.StdErr = max(math.Sqrt(max(c.without(c.rooms, e.Value)-shared, shared)), leastMargin/quantile(e.Degrees))
	return e.withInterval()
}

// without returns Σ (1 − share)(θ₋g − θ)² over the parts g. It is NaN where one is the whole.
func (c *Contrasts) without(parts terms, ratio float64) (v float64) {
	for _, t := range parts.sums {
		rest := 1 - t.Below/c.total.Below
		if rest < 1e-9 {
			return math.NaN()
		}
		d := (t.Above - ratio*t.Below) / c.total.Below
		v += d * d / rest
	}
	return v
}

// degrees is one less than the effective number of rooms, or of pairs of rooms if that is less:
// ten rooms that meet two by two are five observations.
func (c *Contrasts) degrees() float64 {
	var touched, rooms, links float64
	for _, t := range c.rooms.sums {
		touched, rooms = touched+t.Below, rooms+t.Below*t.Below
	}
	for _, parts := range []terms{c.bridges, c.inside} {
		for _, t := range parts.sums {
			links += t.Below * t.Below
		}
	}
	return max(min(touched*touched/rooms, c.total.Below*c.total.Below/links)-1, 1)
}
