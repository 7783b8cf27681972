package score

import (
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/scoring/relative"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

// numberForm reads a reply as one number in the probe's unit, and credits it by its relative accuracy.
var numberForm = &form{
	read:   func(it *item) (string, string) { return reply.Number(it.Question, it.final, it.Unit) },
	credit: creditNumber,
	fault: func(it *item) string {
		if it.credit() > 0 {
			return "inexact estimate"
		}
		return "wrong answer"
	},
}

// creditNumber goes by the nearest of the truths.
func creditNumber(it *item, truth *record.Probe) (best float64) {
	estimate, err := strconv.ParseFloat(it.answer, 64)
	if err != nil {
		return 0
	}
	for _, value := range truth.Numbers() {
		best = max(best, relative.Accuracy(estimate, value))
	}
	return best
}

var numberScorer = scorer{meanRelativeAccuracy, []Descriptor{
	{Key: "mra", Label: "Mean relative accuracy", Better: Higher, Range: stats.Fraction, Weight: 55, Headline: &Headline{
		Sentence: "Its numbers have a mean relative accuracy of %s.", Merit: "mra"}},
}}

// meanRelativeAccuracy gives mra: the mean share of the limits 5%, 10%, … 50% that a number's relative error
// is within. A reply that names no number earns 0.
func meanRelativeAccuracy(r *run) []*tally {
	t := meanOf("mra")
	for _, it := range r.graded(numberForm) {
		t.add(it, it.credit())
	}
	return []*tally{t}
}
