package score

import (
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

var accuracyScorer = scorer{accuracy, []Descriptor{
	{Key: "accuracy", Label: "Accuracy", Better: Higher, Range: stats.Proportion, Weight: 56, Panel: RandomScenePanel, Headline: &Headline{
		Sentence: "Answers %s of questions correctly.", Merit: "accuracy", Aside: "yes_rate", AsideSentence: "It says yes to %s."}},
}}

// accuracy gives the share of right answers to closed questions, and to each side of a verified pair.
// A reply that names no answer is wrong.
func accuracy(r *run) []*tally {
	t := meanOf("accuracy")
	for _, it := range r.items {
		if it.graded() && (it.form.closed || it.form == textForm && it.Tags[record.PairTag] != "") {
			t.add(it, oneIf(it.right()))
		}
	}
	return []*tally{t}
}

var yesOrNoScorer = scorer{yesOrNoMetrics, []Descriptor{
	{Key: "precision", Label: "Precision", Better: Higher, Range: stats.Proportion},
	{Key: "recall", Label: "Recall", Better: Higher, Range: stats.Proportion},
	{Key: "f1", Label: "F1", Better: Higher, Range: stats.Fraction, Weight: 40},
	{Key: "yes_rate", Label: "Share of yeses", Range: stats.Proportion, Weight: 36},
}}

// yesOrNoMetrics gives POPE's metrics, with yes as the positive class.
func yesOrNoMetrics(r *run) []*tally {
	const hits, saidYes, isYes, all = 0, 1, 2, 3
	t := &tally{measures: []measure{
		{"precision", ratio(hits, saidYes)},
		{"recall", ratio(hits, isYes)},
		{"f1", func(s []float64) float64 { return stats.Mean([]float64{2 * s[hits], s[saidYes] + s[isYes]}) }},
		{"yes_rate", ratio(saidYes, all)},
	}}
	for _, it := range r.graded(yesNoForm) {
		said, is := it.answer == "yes", reply.Label(it.Answers) == "yes"
		t.addStats(it, oneIf(said && is), oneIf(said), oneIf(is), 1)
	}
	return []*tally{t}
}
