package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

// accuracy gives the share of right answers to yes-or-no and multiple-choice questions, and to
// each side of a verified pair by its meaning. A reply that names no answer is wrong.
func accuracy(r *run) []*tally {
	t := meanOf("accuracy", stats.Proportion)
	for _, it := range r.graded(yesOrNo, multipleChoice) {
		t.add(it, oneIf(it.right()))
	}
	for _, it := range r.graded(freeText) {
		if it.Tags[record.PairTag] != "" {
			t.add(it, oneIf(meaning.NewReader(r.lexicon(), it.Question, it.Answers).Right(it.final, it.Answers)))
		}
	}
	return []*tally{t}
}

// right reports whether the answer to a closed question is correct.
func (it *item) right() bool {
	if it.form == yesOrNo {
		return it.answer == reply.Label(it.Answers)
	}
	return it.choice >= 0 && slices.Contains(it.Answers, it.answer)
}

// yesOrNoMetrics gives POPE's metrics, with yes as the positive class.
func yesOrNoMetrics(r *run) []*tally {
	const hits, saidYes, isYes, all = 0, 1, 2, 3
	t := &tally{measures: []measure{
		{"precision", ratio(hits, saidYes), stats.Proportion},
		{"recall", ratio(hits, isYes), stats.Proportion},
		{"f1", func(s []float64) float64 { return stats.Mean([]float64{2 * s[hits], s[saidYes] + s[isYes]}) }, stats.Fraction},
		{"yes_rate", ratio(saidYes, all), stats.Proportion},
	}}
	for _, it := range r.graded(yesOrNo) {
		said, is := it.answer == "yes", reply.Label(it.Answers) == "yes"
		t.addStats(it, oneIf(said && is), oneIf(said), oneIf(is), 1)
	}
	return []*tally{t}
}
