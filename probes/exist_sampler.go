package probes

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
)

// Sampler says which of a scene's absent classes [Exist] asks about. Empty means [RandomSampler].
type Sampler string

// The samplers of POPE.
const (
	RandomSampler      Sampler = "random"      // any
	PopularSampler     Sampler = "popular"     // those in the most scans
	AdversarialSampler Sampler = "adversarial" // those with the largest sum of P(class | a), over the classes a that are present
)

// MatchedSampler asks each question of two rooms that context cannot tell apart: they are of one type, and
// their other classes make the answer about as likely in one as in the other.
const MatchedSampler Sampler = "matched"

// hardestClasses is how many classes the popular and adversarial samplers draw from.
const hardestClasses = 8

// drawAbsent gives each scan the absent classes that the sampler allows, in random order.
func (o ExistOptions) drawAbsent(scans []*existScan, holders map[string][]*existScan, index *absence.Index) {
	number := map[string]int{}
	for class := range holders {
		number[class] = len(number)
	}
	together := make(map[string][]float64, len(holders)) // how many scans hold both, by name and number
	for a, list := range holders {
		row := make([]float64, len(number))
		for _, s := range list {
			for _, b := range s.present {
				row[number[b]]++
			}
		}
		together[a] = row
	}
	weights := make([]float64, len(number))
	for class, list := range holders {
		weights[number[class]] = float64(len(list))
	}
	for _, s := range scans {
		s.absent = slices.DeleteFunc(index.AllAbsent(s.Scene), func(class string) bool { return holders[class] == nil })
		if o.Sampler == AdversarialSampler {
			clear(weights)
			for _, a := range s.present {
				total := float64(len(holders[a]))
				for b, both := range together[a] {
					weights[b] += both / total
				}
			}
		}
		if o.Sampler != RandomSampler {
			s.absent = heaviest(s.absent, hardestClasses, func(class string) float64 { return weights[number[class]] })
		}
		seeded.Shuffle(seeded.Rand(o.Seed, "exist", string(o.Sampler), s.ID), s.absent)
	}
}

// heaviest returns the n classes of most weight, by falling weight. Ties keep their order.
func heaviest(classes []string, n int, weight func(string) float64) (top []string) {
	for _, class := range classes {
		at, w := len(top), weight(class)
		for at > 0 && weight(top[at-1]) < w {
			at--
		}
		top = slices.Insert(top, at, class)[:min(len(top)+1, n)]
	}
	return top
}
