package score

import (
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score/text"
	"github.com/sceneprobe/sceneprobe/stats"
)

var dialogueScorer = scorer{dialogues, []Descriptor{
	{Key: "refusal_rate", Label: "Refusal rate", Better: Higher, Range: stats.Proportion, Weight: 64, Panel: DialoguePanel, Headline: &Headline{
		Sentence: "Declines %s of the dialogue turns that cannot be answered.", Merit: "em",
		Aside: "over_refusal_rate", AsideSentence: "It declines %s of the others."}},
	{Key: "over_refusal_rate", Label: "Over-refusal rate", Better: Lower, Range: stats.Proportion, Weight: 44, Panel: DialoguePanel},
}}

// keywordF1 is the word F1 of a turn's keywords. A right answer has it all, and a refusal on either side all or none.
func (it *item) keywordF1() float64 {
	if it.right() || it.refused() || unanswerable(it.Probe) {
		return it.credit()
	}
	return text.WordF1(it.answer, lists.Map(it.Answers, it.readerFor(it.Probe).Keywords))
}

// dialogues gives em and word_f1 on each turn's keywords, refusal_rate on the turns that cannot be
// answered, and over_refusal_rate on those that can.
func dialogues(r *run) []*tally {
	items := r.graded(turnForm)
	if len(items) == 0 {
		return nil
	}
	em, f1 := meanOf("em"), meanOf("word_f1")
	refusals, overRefusals := meanOf("refusal_rate"), meanOf("over_refusal_rate")
	em.set("lexicon", r.lexicon().Hash())
	overlap := make([]float64, len(items))
	parallel.For(len(items), func(i int) { overlap[i] = items[i].keywordF1() })
	opened := map[string]string{} // how each dialogue's first turn went
	for _, it := range items {
		if it.Turn == 1 && it.right() {
			opened[it.Group] = "right"
		} else if it.Turn == 1 {
			opened[it.Group] = "wrong"
		}
	}
	for i, it := range items {
		rate := overRefusals
		if unanswerable(it.Probe) {
			rate = refusals
		}
		em.add(it, it.credit())
		f1.add(it, overlap[i])
		rate.add(it, oneIf(it.refused()))
		// In a control, turn 1 says nothing of the edit, so it cannot mislead.
		if first := opened[it.Group]; first != "" && (it.Turn == 3 || it.Turn == 5) && it.Tags[record.ControlTag] != "true" {
			for _, t := range []*tally{em, f1, rate} {
				t.alsoIn("given", "turn "+strconv.Itoa(it.Turn)+", turn 1 "+first)
			}
		}
	}
	return []*tally{em, f1, refusals, overRefusals}
}
