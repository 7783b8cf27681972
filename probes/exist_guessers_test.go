package probes_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The guessers here share no code with the sampler. Each learns one class from training scans.

// A sighting is what a guesser is told of a scan, as numbered cues: its type, its other classes, and
// thresholds that their number reaches.
type sighting struct {
	kind    int
	classes []int
	cues    []int // all three sorts
	has     big.Int
	holds   bool // the truth
}

// sightings returns what is told of each scan when the class is asked about. It adds to the cues' numbers.
func sightings(scans []scene.Scene, class string, numbers map[string]int) []*sighting {
	l := scene.DefaultLexicon()
	number := func(cue string) int {
		if numbers[cue] == 0 {
			numbers[cue] = len(numbers) + 1
		}
		return numbers[cue]
	}
	labels := map[string]int{} // -1 for the class itself
	return lists.Map(scans, func(s scene.Scene) *sighting {
		v := &sighting{kind: number("type " + s.Type)}
		for i := range s.Objects {
			label := s.Objects[i].Label
			if labels[label] == 0 {
				if labels[label] = -1; !l.IsA(label, class) {
					labels[label] = number(l.Class(label))
				}
			}
			if cue := labels[label]; cue < 0 {
				v.holds = true
			} else {
				v.classes = lists.AddNew(v.classes, cue)
			}
		}
		v.cues = append(slices.Clone(v.classes), v.kind)
		for n := 4; n <= len(v.classes); n += 4 {
			v.cues = append(v.cues, number(strconv.Itoa(n)))
		}
		for _, cue := range v.cues {
			v.has.SetBit(&v.has, cue, 1)
		}
		return v
	})
}

// An existGuesser gives the chance that a scan holds the class.
type existGuesser func(*sighting) float64

func shareHolding(train []*sighting) float64 {
	n := 0.0
	for _, v := range train {
		if v.holds {
			n++
		}
	}
	return n / math.Max(1, float64(len(train)))
}

func groupedShares(train []*sighting, keys func(*sighting) []int) map[int]float64 {
	holding, all := map[int]float64{}, map[int]float64{}
	for _, v := range train {
		for _, key := range keys(v) {
			if all[key]++; v.holds {
				holding[key]++
			}
		}
	}
	for key := range holding {
		holding[key] /= all[key]
	}
	return holding
}

func byRoomType(train []*sighting) existGuesser {
	shares := groupedShares(train, func(v *sighting) []int { return []int{v.kind} })
	return func(v *sighting) float64 { return shares[v.kind] }
}

func byCoOccurrence(train []*sighting) existGuesser {
	shares := groupedShares(train, func(v *sighting) []int { return v.classes })
	return func(v *sighting) (mean float64) {
		for _, class := range v.classes {
			mean += shares[class] / float64(len(v.classes))
		}
		return mean
	}
}

// byForest averages trees that are grown on resampled scans, each split the best of a few cues by Gini's impurity.
func byForest(train []*sighting) existGuesser {
	const trees = 15
	rng := rand.New(rand.NewPCG(1, 2))
	forest := make([]existGuesser, trees)
	for i := range forest {
		sample := make([]*sighting, len(train))
		for k := range sample {
			sample[k] = train[rng.IntN(len(train))]
		}
		forest[i] = growTree(sample, 8, rng)
	}
	return func(v *sighting) (mean float64) {
		for _, tree := range forest {
			mean += tree(v) / trees
		}
		return mean
	}
}

func growTree(train []*sighting, depth int, rng *rand.Rand) existGuesser {
	share, best, least := shareHolding(train), 0, math.Inf(1)
	for try := 0; try < 12 && depth > 0 && len(train) >= 10 && share > 0 && share < 1; try++ {
		cues := train[rng.IntN(len(train))].cues
		cue := cues[rng.IntN(len(cues))]
		var all, holding [2]float64
		for _, v := range train {
			side := v.has.Bit(cue)
			if all[side]++; v.holds {
				holding[side]++
			}
		}
		// With an empty side this is NaN, which is never the least.
		if impurity := holding[0]*(1-holding[0]/all[0]) + holding[1]*(1-holding[1]/all[1]); impurity < least {
			best, least = cue, impurity
		}
	}
	if best == 0 {
		return func(*sighting) float64 { return share }
	}
	with := growTree(slices.DeleteFunc(slices.Clone(train), func(v *sighting) bool { return v.has.Bit(best) == 0 }), depth-1, rng)
	without := growTree(slices.DeleteFunc(slices.Clone(train), func(v *sighting) bool { return v.has.Bit(best) == 1 }), depth-1, rng)
	return func(v *sighting) float64 {
		if v.has.Bit(best) == 1 {
			return with(v)
		}
		return without(v)
	}
}
