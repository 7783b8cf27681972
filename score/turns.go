package score

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

var turnsScorer = scorer{turns, []Descriptor{
	{Key: "turns_1", Label: "Right at one heading or more", Better: Higher, Range: stats.Proportion},
	{Key: "turns_2", Label: "Right at two headings or more", Better: Higher, Range: stats.Proportion},
	{Key: "turns_3", Label: "Right at three headings or more", Better: Higher, Range: stats.Proportion},
	{Key: "turns_4", Label: "Right at all four headings", Better: Higher, Range: stats.Proportion, Weight: 79, Fault: "wrong at some heading",
		Headline: &Headline{Sentence: "Answers %s of questions correctly at all four headings.", Merit: "turns_4"}},
	{Key: "vrs", Label: "Viewpoint rotation score", Better: Higher, Range: stats.Fraction, Weight: 70},
}}

// turns gives the shares of situated questions that are right at one, two, three and four headings or more.
// Their mean, vrs, is the accuracy over all headings, so only the shares say anything of consistency.
func turns(r *run) []*tally {
	const all = record.Headings
	t, incomplete := &tally{}, map[string]bool{}
	for k := range all {
		t.measures = append(t.measures, measure{fmt.Sprint("turns_", k+1), ratio(k, all)})
	}
	t.measures = append(t.measures, measure{"vrs", func(s []float64) float64 {
		return stats.Mean([]float64{s[0] + s[1] + s[2] + s[3], all * s[all]})
	}})
	for _, it := range r.items {
		if it.Kind == record.Situated && it.hasCredit() {
			incomplete[it.Group] = true
		}
	}
	for _, g := range r.groups {
		if g.original.Kind != record.Situated || g.gaps > 0 || len(g.variants) != all-1 {
			continue
		}
		if right, known := r.rightHeadings(g); known {
			delete(incomplete, g.original.Group)
			t.addStats(g.original, oneIf(right >= 1), oneIf(right >= 2), oneIf(right >= 3), oneIf(right >= 4), 1)
		}
	}
	if len(incomplete) > 0 {
		t.warn("%s left out of turns_1 to turns_4 and vrs, which need an answer and a truth at exactly four headings", table.Plural(len(incomplete), "question"))
	}
	return []*tally{t}
}

// rightHeadings counts a group's right answers. A benchmark's free text goes by the protocol's refined match, if it
// has one. Any other goes by meaning, since that match takes a list of all four sides for each of them.
func (r *run) rightHeadings(g *group) (right float64, known bool) {
	for _, it := range g.members() {
		switch {
		case !it.hasCredit():
			return 0, false
		case it.form == textForm && r.protocol.HasRefined && it.Benchmark != "":
			right += oneIf(r.match(r.protocol, it).Refined)
		default:
			right += oneIf(it.right())
		}
	}
	return right, true
}
