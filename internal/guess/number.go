package guess

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/scoring/relative"
)

// readNumberCues gives a question that asks for a number its cues, from the nearest questions to the farthest.
func (t *tally) readNumberCues(q *query) {
	at := func(s source, kind, text string) *row { return t.row(cue{source: s, kind: kind, text: text}) }
	fillers := lo.Uniq(slices.Sorted(slices.Values(q.fillers)))
	q.cues[byWording] = []*row{at(byWording, q.frame, q.probe.Context+"\n"+strings.Join(fillers, "\n"))}
	for _, filler := range fillers {
		q.cues[byWords] = append(q.cues[byWords], at(byWords, q.frame, filler))
	}
	q.cues[byKind] = []*row{at(byKind, q.frame, "frame"), at(byKind, q.opening, "opening"), at(byKind, q.scale, "scale")}
}

// An estimator guesses numbers.
type estimator struct {
	*tally
	weights []float64 // by answer
	weighed []int32
}

func newEstimator(t *tally) *estimator {
	return &estimator{tally: t, weights: make([]float64, len(t.normal))}
}

// believe spreads a weight of 1 over the answers to like questions. Each level of cues takes the share of what
// is left that its number of questions warrants, and leaves the rest to the next.
func (e *estimator) believe(q *query) {
	const shrinkage = 3 // questions at which a level takes half
	for _, answer := range e.weighed {
		e.weights[answer] = 0
	}
	e.weighed = e.weighed[:0]
	left := 1.0
	levels := [][]*row{q.cues[byWording], slices.Concat(q.cues[byWords], q.cues[byRoomType])}
	for _, rows := range append(levels, lo.Chunk(q.cues[byKind], 1)...) {
		taken := 0.0
		for _, r := range rows {
			each := left / float64(len(rows)) / float64(e.counts[r.id]+shrinkage)
			for _, entry := range r.entries {
				if n := e.counts[entry.cell]; n > 0 {
					if e.weights[entry.answer] == 0 {
						e.weighed = append(e.weighed, entry.answer)
					}
					e.weights[entry.answer] += float64(each * float64(n))
				}
			}
			taken += float64(each * float64(e.counts[r.id]))
		}
		if left -= taken; left < 0.01 {
			break
		}
	}
}

// guess returns the value with the best expected relative accuracy, among some quantiles of its belief. Where
// several come close it takes the middle one, since the very best of a plateau turns on which room is held out.
func (e *estimator) guess(q *query) Guess {
	const quantiles, near = 40, 0.95
	e.holdOut(q.held)
	e.believe(q)
	slices.SortFunc(e.weighed, func(a, b int32) int { return cmp.Compare(e.value[a], e.value[b]) })
	total := lo.SumBy(e.weighed, func(answer int32) float64 { return e.weights[answer] })
	g, expected := Guess{Text: fixedGuesses["quantity"]}, map[int32]float64{}
	var tried []int32
	var top, below, next float64
	for _, answer := range e.weighed {
		share := e.weights[answer] / total
		g.Ease += float64(share * numberCredit(e.value[answer], q.numbers))
		if below += share; below < next {
			continue
		}
		next = below + 1.0/quantiles
		tried, expected[answer] = append(tried, answer), e.expected(answer)
		top = max(top, expected[answer])
	}
	if best := slices.DeleteFunc(tried, func(answer int32) bool { return expected[answer] < near*top }); len(best) > 0 {
		g.Text = e.spelling[best[(len(best)-1)/2]]
	}
	return g
}

func (e *estimator) expected(guess int32) (sum float64) {
	for _, truth := range e.weighed {
		sum += float64(e.weights[truth] * relative.Accuracy(e.value[guess], e.value[truth]))
	}
	return sum
}

// numberCredit is the relative accuracy of a value against the truth that it is nearest to.
func numberCredit(value float64, truths []float64) (best float64) {
	for _, truth := range truths {
		best = max(best, relative.Accuracy(value, truth))
	}
	return best
}
