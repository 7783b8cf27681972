package match

import (
	"math"
	"slices"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/stat"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// A Case is a scan whose answer to one yes-or-no question is known.
type Case struct {
	Scan, Room string
	Context    Context // without the class that is asked about
	Yes        bool
	// Eligible says that it may be paired. The rest only show how context bears on the answer.
	Eligible bool
}

// propensities returns the log odds of "yes" that each eligible case's context gives, by logistic regression on its
// type, its classes and their number. A room is scored by a model that has not seen it: one that had would
// know part of its answer, and matching on that would make context point the wrong way.
func propensities(cases []Case, n numbering) []float64 {
	const folds, epochs, rate, decay = 5, 8, 0.25, 0.01
	bias, fullness := n.size, n.size+1 // the last two weights
	examples := examplesOf(cases, n, foldsByRoom(cases, folds))
	weights, squares := make([]float64, n.size+2), make([]float64, n.size+2)
	odds := func(e *example) float64 {
		sum := weights[fullness]*e.fullness + weights[bias]
		for _, f := range e.features {
			sum += weights[f]
		}
		return sum
	}
	descend := func(f int, gradient float64) { // AdaGrad
		squares[f] += gradient * gradient
		weights[f] -= rate * gradient / math.Sqrt(1+squares[f])
	}
	scores := make([]float64, len(cases))
	for held := range folds {
		clear(weights)
		clear(squares)
		for range epochs {
			for _, e := range examples {
				if e.fold == held {
					continue
				}
				miss := 1/(1+math.Exp(-odds(&e))) - e.yes
				descend(fullness, miss*e.fullness)
				descend(bias, miss)
				for _, f := range e.features {
					descend(f, miss+decay*weights[f])
				}
			}
		}
		for _, e := range examples {
			if e.fold == held {
				scores[e.at] = math.Round(odds(&e)*1e6) / 1e6 // processors differ in the last bits
			}
		}
	}
	return scores
}

// An example is a case as the regression sees it.
type example struct {
	at, fold int
	features []int
	fullness float64 // the logarithm of its number of classes, less the mean
	yes      float64
}

// examplesOf shuffles the cases. It copies their features, so that an epoch reads memory in order.
func examplesOf(cases []Case, n numbering, fold []int) []example {
	mean := 0.0
	for _, classes := range n.classes {
		mean += math.Log1p(float64(len(classes))) / float64(len(cases))
	}
	return lists.Map(seeded.Rand(0, "propensity").Perm(len(cases)), func(i int) example {
		return example{i, fold[i], slices.Concat(n.classes[i], n.types[i:i+1]), math.Log1p(float64(len(n.classes[i]))) - mean, lo.Ternary(cases[i].Yes, 1.0, 0)}
	})
}

// foldsByRoom deals the rooms with an eligible case into folds. The others are in none, and teach every model.
func foldsByRoom(cases []Case, folds int) []int {
	rooms := map[string]int{}
	for _, c := range cases {
		if _, seen := rooms[c.Room]; c.Eligible && !seen {
			rooms[c.Room] = len(rooms) % folds
		}
	}
	fold := make([]int, len(cases))
	for i, c := range cases {
		held, ok := rooms[c.Room]
		if !ok {
			held = folds
		}
		fold[i] = held
	}
	return fold
}

// affinities is a cruder score, which errs in other ways: the mean, over a case's classes, of the share of
// "yes" among the other rooms that hold the class. It is in units of the scores' standard deviation.
func affinities(cases []Case, n numbering) []float64 {
	tallies, byRoom := make([]struct{ yes, all float64 }, n.size), map[string][]int{}
	count := func(i int, weight float64) {
		for _, class := range n.classes[i] {
			if tallies[class].all += weight; cases[i].Yes {
				tallies[class].yes += weight
			}
		}
	}
	for i, c := range cases {
		count(i, 1)
		byRoom[c.Room] = append(byRoom[c.Room], i)
	}
	scores := make([]float64, len(cases))
	for _, room := range byRoom {
		for _, i := range room {
			count(i, -1)
		}
		for _, i := range room {
			for _, class := range n.classes[i] {
				scores[i] += tallies[class].yes / max(1, tallies[class].all) / float64(len(n.classes[i]))
			}
		}
		for _, i := range room {
			count(i, 1)
		}
	}
	if spread := stat.StdDev(scores, nil); spread > 1e-9 {
		for i := range scores {
			scores[i] = math.Round(scores[i]/spread*1e6) / 1e6
		}
	}
	return scores
}

// suggestions gives 1 to the cases whose score is nearer to the mean "yes" than to the mean "no", and 0 to the rest.
func suggestions(cases []Case, scores []float64) []float64 {
	var yes, no []float64
	for i, c := range cases {
		if c.Yes {
			yes = append(yes, scores[i])
		} else {
			no = append(no, scores[i])
		}
	}
	cut, answers := (stat.Mean(yes, nil)+stat.Mean(no, nil))/2, make([]float64, len(cases))
	for i, score := range scores {
		if score > cut {
			answers[i] = 1
		}
	}
	return answers
}
