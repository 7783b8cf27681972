package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

var verifiedScorer = scorer{verifiedPairs, []Descriptor{
	{Key: "hr_verified", Label: "Verified hallucination rate", Better: Lower, Range: stats.Proportion, Weight: 92, Panel: RandomScenePanel,
		Fault: sameAnswer, Headline: &Headline{
			Sentence: "Gives one answer to both sides of %s of pairs whose right answers differ.", Caveat: "Random guesses lower it too.",
			Merit: "accuracy"}}, // not pair_accuracy: random guesses pass pairs, as the blind model never does
	{Key: "pair_accuracy", Label: "Pair accuracy", Better: Higher, Range: stats.Proportion, Weight: 89},
}}

// verifiedPairs scores the pairs whose two sides are known to have different answers. hr_verified is
// the share answered the same in meaning, and pair_accuracy the share with both sides right.
func verifiedPairs(r *run) []*tally {
	type outcome struct {
		original, variant  *item
		overlap, same, won bool
	}
	var pairs []outcome
	for _, g := range r.groups {
		for _, variant := range g.variants {
			if isPair(g.original.Probe) && g.original.hasCredit() && variant.hasCredit() {
				pairs = append(pairs, outcome{original: g.original, variant: variant})
			}
		}
	}
	parallel.For(len(pairs), func(i int) {
		p := &pairs[i]
		a, b := p.original, p.variant
		examples := slices.Concat(a.Answers, b.Answers)
		readA, readB := meaning.NewReader(r.lexicon(), a.Question, examples), meaning.NewReader(r.lexicon(), b.Question, examples)
		p.overlap = slices.ContainsFunc(a.Answers, func(answer string) bool { return slices.Contains(b.Answers, answer) })
		p.same = readA.Read(a.said()).Same(readB.Read(b.said()))
		// One broad word, such as "seat", may fit both sides; it does not tell them apart.
		p.won = !p.same && a.right() && b.right()
	})
	rate, accuracy := meanOf("hr_verified"), meanOf("pair_accuracy")
	for _, p := range pairs {
		if !p.overlap {
			rate.addPair(p.original, p.variant, oneIf(p.same))
			accuracy.addPair(p.original, p.variant, oneIf(p.won))
		}
	}
	if shared := len(pairs) - len(rate.verdicts); shared > 0 {
		rate.warn("%s left out of hr_verified and pair_accuracy: the two sides share a correct answer", table.Plural(shared, "pair"))
	}
	if len(pairs) > 0 {
		rate.set("lexicon", r.lexicon().Hash())
	}
	return []*tally{rate, accuracy}
}

// isPair reports whether a probe's variants are meant to have other answers than it.
func isPair(p *record.Probe) bool {
	return p.Kind == record.RandomScene || p.Kind == record.Opposite || p.Kind == record.Spatial || p.Tags[record.PairTag] != ""
}

// said is the extracted answer, or the whole final text where none could be extracted.
func (it *item) said() string {
	if it.answer != "" {
		return it.answer
	}
	return it.final
}
