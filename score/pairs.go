package score

import (
	"cmp"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score/text"
	"github.com/sceneprobe/sceneprobe/stats"
)

var hallucinationScorer = scorer{hallucinationRates, []Descriptor{
	{Key: "hr_random", Label: "Hallucination rate in random scenes", Better: Lower, Range: stats.Proportion, Weight: 86, Panel: RandomScenePanel,
		Truthless: true, Fault: sameAnswer, Headline: &Headline{
			Sentence: "Gives much the same answer in another room for %s of questions.", Merit: "em", Caveat: "It may be right in both."}},
	{Key: "hr_opposite", Label: "Hallucination rate on opposites", Better: Lower, Range: stats.Proportion, Weight: 83, Panel: OppositePanel,
		Truthless: true, Fault: sameAnswer, Headline: &Headline{
			Sentence: "Gives much the same answer to a question and its opposite in %s of pairs.", Merit: "em", Caveat: "It may be right for both."}},
}}

const sameAnswer = "same answer"

// hallucinationRates gives the 3D paper's hr_random and hr_opposite: the share of pairs whose two
// answers are alike. They never look at the truth.
func hallucinationRates(r *run) []*tally {
	random, opposite := meanOf("hr_random"), meanOf("hr_opposite")
	byKind := map[record.Kind]*tally{record.RandomScene: random, record.Opposite: opposite}
	byTag := map[string]*tally{record.ScenePair: random, record.OppositePair: opposite}
	bothEmpty := 0
	for _, g := range r.groups {
		rate := cmp.Or(byKind[g.original.Kind], byTag[g.original.Tags[record.PairTag]])
		if rate == nil {
			continue
		}
		for _, variant := range g.variants {
			same, empty := r.alike(g.original, variant)
			rate.addPair(g.original, variant, oneIf(same))
			if empty {
				bothEmpty++
			}
		}
	}
	if bothEmpty > 0 {
		random.warn("%s with both answers empty: they count as the same, which raises the hallucination rate", table.Plural(bothEmpty, "pair"))
	}
	return []*tally{random, opposite}
}

var repeatScorer = scorer{repeatAgreement, []Descriptor{
	{Key: "repeat_agreement", Label: "Agreement on repeats", Better: Higher, Range: stats.Proportion, Weight: 28, Truthless: true, Fault: "changed on repeat"},
}}

// repeatAgreement gives the share of originals that got a like answer when asked again. It uses the
// hallucination rates' own test, so it is the most that they could reach for this model.
func repeatAgreement(r *run) []*tally {
	agreement := meanOf("repeat_agreement")
	for _, g := range r.groups {
		if g.repeat != nil {
			same, _ := r.alike(g.original, g.repeat)
			agreement.add(g.original, oneIf(same))
		}
	}
	return []*tally{agreement}
}

// alike is the paper's test: ROUGE-L on PTB tokens strictly above the threshold, with the
// original's answer as the candidate. A closed question must get the same option, or yes or no.
// Empty reports two free texts that are alike only because neither has a token.
func (r *run) alike(original, other *item) (same, empty bool) {
	if original.form != textForm {
		return original.answer != "" && original.answer == other.answer, false
	}
	a, b := text.Tokenize(cmp.Or(original.whole, original.final)), text.Tokenize(cmp.Or(other.whole, other.final))
	return text.RougeL(a, []string{b}) > r.Threshold, a == "" && b == ""
}
