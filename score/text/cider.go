package text

import (
	"math"
	"slices"
)

// CIDEr returns each item's CIDEr-D, from 0 to 10; the corpus score is their mean. References[i] are
// those of candidates[i], and the two have one length.
//
// An n-gram's weight is its count times ln(items / items whose references hold it). For each
// reference and each order from 1 to 4, the similarity is Σ min(c, r)·r over the two norms, times
// exp(−d²/72) for a difference d in the number of bigrams. The score is ten times their mean.
//
// The weights come from the references given, so a subset's score is not comparable with the
// whole's, and a single item scores 0.
func CIDEr(candidates []string, references [][]string) []float64 {
	refs := make([][]grams, len(references))
	w := weights{items: math.Log(float64(len(references))), seen: make(map[string]*sighting, 2*len(references))}
	for i := range references {
		refs[i] = make([]grams, len(references[i]))
		for j, reference := range references[i] {
			refs[i][j] = gramsOf(reference)
			w.note(i, &refs[i][j])
		}
	}
	for _, s := range w.seen {
		s.idf = w.items - math.Log(float64(s.items))
	}
	scores := make([]float64, len(candidates))
	for i, candidate := range candidates {
		c := gramsOf(candidate)
		for n := range maxOrder {
			for j := range refs[i] {
				r := &refs[i][j]
				if overlap := w.overlap(c[n], r[n]); overlap > 0 {
					d := float64(len(c[1]) - len(r[1]))
					scores[i] += overlap / (w.norm(c[n]) * w.norm(r[n])) * math.Exp(-d*d/72) * 10 / float64(maxOrder*len(refs[i]))
				}
			}
		}
	}
	return scores
}

// weights holds the inverse document frequency of each n-gram.
type weights struct {
	items float64 // the logarithm of their number, which is the weight of an unseen n-gram
	seen  map[string]*sighting
}

type sighting struct {
	items, last int
	idf         float64
}

func (w weights) note(item int, g *grams) {
	for _, order := range g {
		for _, gram := range order {
			if s := w.seen[gram]; s == nil {
				w.seen[gram] = &sighting{items: 1, last: item}
			} else if s.last != item {
				s.items, s.last = s.items+1, item
			}
		}
	}
}

func (w weights) idf(gram string) float64 {
	if s := w.seen[gram]; s != nil {
		return s.idf
	}
	return w.items
}

func (w weights) norm(sorted []string) float64 {
	sum := 0.0
	for len(sorted) > 0 {
		times := run(sorted)
		weight := float64(times) * w.idf(sorted[0])
		sum, sorted = sum+weight*weight, sorted[times:]
	}
	return math.Sqrt(sum)
}

func (w weights) overlap(candidate, reference []string) float64 {
	sum := 0.0
	for len(candidate) > 0 {
		times := run(candidate)
		if at, found := slices.BinarySearch(reference, candidate[0]); found {
			theirs, idf := run(reference[at:]), w.idf(candidate[0])
			sum += float64(min(times, theirs)*theirs) * idf * idf
		}
		candidate = candidate[times:]
	}
	return sum
}
