package diagnose

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/floats"

	"github.com/sceneprobe/sceneprobe/scene"
)

// joint holds P(A and B) for each two classes, and so P(A) on its diagonal.
type joint [][]float64

func newJoint(n int) joint {
	return lo.Times(n, func(int) []float64 { return make([]float64, n) })
}

func (j joint) meanFrequency() (mean float64) {
	for c := range j {
		mean += j[c][c] / float64(len(j))
	}
	return mean
}

// unevenness is the variance of the frequencies.
func (j joint) unevenness() (variance float64) {
	mean := j.meanFrequency()
	for c := range j {
		variance += (j[c][c] - mean) * (j[c][c] - mean) / float64(len(j))
	}
	return variance
}

// gain is max(0, P(B|A) − P(B)), and 0 of a class with itself.
func (j joint) gain(a, b int) float64 {
	if a == b {
		return 0
	}
	return max(0, j[a][b]/j[a][a]-j[b][b])
}

// coupling is the sum of the cubed gains, in which the strong pairs count most.
func (j joint) coupling() (sum float64) {
	for a := range j {
		for b := range j {
			g := j.gain(a, b)
			sum += g * g * g
		}
	}
	return sum
}

// strongest returns the pairs (A, B) of highest gain, among those with P(A) of at least least.
func (j joint) strongest(least float64) [][2]int {
	var pairs [][2]int
	for a := range j {
		for b := range j {
			if a != b && j[a][a] >= least {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	slices.SortStableFunc(pairs, func(x, y [2]int) int { return cmp.Compare(j.gain(y[0], y[1]), j.gain(x[0], x[1])) })
	return pairs[:min(topPairs, len(pairs))]
}

func (j joint) topGain() (mean float64) {
	pairs := j.strongest(0)
	for _, pair := range pairs {
		mean += j.gain(pair[0], pair[1]) / float64(len(pairs))
	}
	return mean
}

// flattener searches for the weights of [Flatten].
type flattener struct {
	names                []string // of the classes to flatten
	held                 [][]int  // by each scan, as places in names
	unevenness, coupling float64  // before weighting
}

// newFlattener takes each object's own class alone: no weight can part armchairs from chairs.
func newFlattener(scenes []*scene.Scene, lexicon *scene.Lexicon) *flattener {
	holders := map[string][]int{}
	for i, s := range scenes {
		for k := range s.Objects {
			if class := lexicon.Class(s.Objects[k].Label); lexicon.Nameable(class) {
				holders[class] = append(holders[class], i)
			}
		}
	}
	f := &flattener{held: make([][]int, len(scenes))}
	for _, class := range slices.Sorted(maps.Keys(holders)) {
		if scans := slices.Compact(holders[class]); len(scans) >= minScans && share(len(scans), len(scenes)) >= minShare {
			for _, i := range scans {
				f.held[i] = append(f.held[i], len(f.names))
			}
			f.names = append(f.names, class)
		}
	}
	const none = 1e-6 // stands for a bias that is not there, so that it can divide
	j := f.measure(f.uniform())
	f.unevenness, f.coupling = max(j.unevenness(), none), max(j.coupling(), none)
	return f
}

func (f *flattener) uniform() []float64 { return slices.Repeat([]float64{1}, len(f.held)) }

func (f *flattener) measure(w []float64) joint {
	j := newJoint(len(f.names))
	for i, held := range f.held {
		p := w[i] / float64(len(w))
		for _, a := range held {
			for _, b := range held {
				j[a][b] += p
			}
		}
	}
	return j
}

func (f *flattener) loss(w []float64) float64 {
	j := f.measure(w)
	loss := j.unevenness()/f.unevenness + j.coupling()/f.coupling
	for _, v := range w {
		loss += restraint * (v - 1) * (v - 1) / float64(len(w))
	}
	return loss
}

// gradient returns the derivative of the loss by each weight, times the number of scans.
func (f *flattener) gradient(w []float64) []float64 {
	j := f.measure(w)
	by := newJoint(len(j)) // the derivative by each entry of j
	mean := j.meanFrequency()
	for a := range j {
		by[a][a] += 2 * (j[a][a] - mean) / float64(len(j)) / f.unevenness
		for b := range j {
			g := j.gain(a, b)
			d := 3 * g * g / f.coupling
			by[a][b] += d / j[a][a]
			by[a][a] -= d * j[a][b] / (j[a][a] * j[a][a])
			by[b][b] -= d
		}
	}
	gradient := make([]float64, len(w))
	for i, held := range f.held {
		gradient[i] = 2 * restraint * (w[i] - 1)
		for _, a := range held {
			for _, b := range held {
				gradient[i] += by[a][b]
			}
		}
	}
	return gradient
}

// descend follows the projected gradient, and halves any step that does not lower the loss.
func (f *flattener) descend() []float64 {
	w, step := f.uniform(), 0.1
	loss, gradient := f.loss(w), f.gradient(w)
	for range steps {
		next := floats.AddScaledTo(make([]float64, len(w)), w, -step, gradient)
		project(next)
		if l := f.loss(next); l < loss {
			w, loss, gradient, step = next, l, f.gradient(next), step*1.2
		} else {
			step /= 2
		}
	}
	for i := range w {
		w[i] = math.Round(w[i]*1e8) / 1e8
	}
	return w
}

// project moves w to the nearest weights that are within bounds and have mean 1: it shifts them
// all by one amount, found by bisection, and clips them.
func project(w []float64) {
	clip := func(v float64) float64 { return max(1/maxWeight, min(maxWeight, v)) }
	low, high := 1-slices.Max(w), 1-slices.Min(w)
	for range 60 {
		mid, sum := (low+high)/2, 0.0
		for _, v := range w {
			sum += clip(v + mid)
		}
		if sum < float64(len(w)) {
			low = mid
		} else {
			high = mid
		}
	}
	for i := range w {
		w[i] = clip(w[i] + high)
	}
}
