package score

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

var consistencyScorer = scorer{consistency, []Descriptor{
	{Key: "cacv", Label: "CaCV", Better: Higher, Range: stats.Proportion, Weight: 80, Panel: ConsistencyPanel,
		Chance: "cacv_chance", Truthless: true, Fault: "inconsistent", Headline: &Headline{
			Sentence: "Keeps its answer in every order of the options for %s of questions.", Merit: "accuracy_all", Caveat: steadyGuesser}},
	{Key: "cacv_chance", Label: "CaCV by chance", Range: stats.Real},
	{Key: "caqv", Label: "CaQV", Better: Higher, Range: stats.Proportion, Weight: 77, Panel: ConsistencyPanel,
		Truthless: true, Fault: "inconsistent", Headline: &Headline{
			Sentence: "Keeps its answer in every wording for %s of questions.", Merit: "accuracy_all", Caveat: steadyGuesser}},
	{Key: "accuracy_original", Label: "Accuracy as first asked", Better: Higher, Range: stats.Proportion, Weight: 74, Panel: ConsistencyPanel},
	{Key: "accuracy_all", Label: "Accuracy", Better: Higher, Range: stats.Fraction, Weight: 71, Panel: ConsistencyPanel},
	{Key: "accuracy_best", Label: "Accuracy at best", Better: Higher, Range: stats.Proportion, Panel: ConsistencyPanel},
	{Key: "accuracy_worst", Label: "Accuracy at worst", Better: Higher, Range: stats.Proportion, Weight: 68, Panel: ConsistencyPanel},
}}

const steadyGuesser = "A guesser can be consistent too."

// A variation is what became of one question that was asked in several forms.
type variation struct {
	*group
	forms      int
	consistent bool
	rights     []bool // by form, the original first; nil where the truth is not known
}

// variations reduces the complete groups of reordered choices and of rephrasings.
func (r *run) variations() (all []variation, incomplete int) {
	for _, g := range r.groups {
		switch kind := g.original.Kind; {
		case kind != record.Choices && kind != record.Rephrase:
		case g.gaps > 0:
			incomplete++
		case len(g.variants) > 0:
			all = append(all, r.vary(g))
		}
	}
	return all, incomplete
}

func (r *run) vary(g *group) variation {
	items := g.members()
	v := variation{group: g, forms: len(items), consistent: true}
	gist := func(it *item) string { return it.answer }
	if g.original.form == textForm {
		examples := g.original.Answers
		if len(examples) == 0 {
			examples = []string{g.original.answer}
		}
		reader := meaning.NewReader(r.lexicon(), g.original.Question, examples)
		gist = func(it *item) string { return reader.Read(it.answer).String() }
	}
	first := gist(g.original)
	for _, it := range items {
		v.consistent = v.consistent && first != "" && gist(it) == first
		switch {
		case !g.original.graded() || it.form.credit == nil:
		case it.hasCredit():
			v.rights = append(v.rights, it.right())
		default: // a file may give the truth with the original alone
			v.rights = append(v.rights, it.form.credit(it, g.original.Probe) == 1)
		}
	}
	return v
}

// accuracy is the share of the question's forms that were answered rightly.
func (v variation) accuracy() float64 {
	right := 0.0
	for _, ok := range v.rights {
		right += oneIf(ok)
	}
	return right / float64(len(v.rights))
}

// consistency gives cacv and caqv, the share of questions with one answer in all their forms, and
// accuracy in the original form, over all forms, and in the best and worst case. A reply that names
// no answer is never consistent.
func consistency(r *run) []*tally {
	cacv, caqv := meanOf("cacv"), meanOf("caqv")
	chance := meanOf("cacv_chance")
	const original, all, best, worst, questions = 0, 1, 2, 3, 4
	accuracy := &tally{measures: []measure{
		{"accuracy_original", ratio(original, questions)},
		{"accuracy_all", ratio(all, questions)},
		{"accuracy_best", ratio(best, questions)},
		{"accuracy_worst", ratio(worst, questions)},
	}}
	variations, incomplete := r.variations()
	for _, v := range variations {
		it := v.original
		if it.Kind == record.Choices {
			cacv.add(it, oneIf(v.consistent))
			chance.add(it, math.Pow(float64(len(it.Choices)), float64(1-v.forms)))
			cacv.set("orders", it.Tags[record.OrdersTag])
		} else {
			caqv.add(it, oneIf(v.consistent))
			caqv.set("reworded", it.Tags[record.RewordedTag])
		}
		if it.form == textForm {
			caqv.set("lexicon", r.lexicon().Hash())
		}
		if v.rights != nil {
			accuracy.addStats(it, oneIf(v.rights[0]), v.accuracy(), oneIf(slices.Contains(v.rights, true)), oneIf(!slices.Contains(v.rights, false)), 1)
			accuracy.alsoIn("consistent", yesNo(v.consistent))
		}
	}
	if incomplete > 0 {
		cacv.warn("%s left out of the consistency metrics: some of their forms have no answer", table.Plural(incomplete, "question"))
	}
	cacv.finish = func(result *Result) { result.Inconsistent = mostInconsistent(variations) }
	return []*tally{cacv, chance, caqv, accuracy}
}
