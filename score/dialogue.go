package score

import (
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score/text"
	"github.com/sceneprobe/sceneprobe/stats"
)

// readTurn extracts the keywords of a dialogue's reply: "unanswerable" for a refusal in any words.
func (it *item) readTurn(lexicon *scene.Lexicon) {
	asking := reply.Something
	switch {
	case it.Tags[record.TypeTag] == "exist":
		asking = reply.Existence
	case it.Tags[record.AnswerTypeTag] == "yes_no" || reply.Label(it.Answers) != "":
		asking = reply.YesOrNo
	}
	if reply.Refuses(it.final, asking) {
		it.answer, it.rule = record.Unanswerable, "refusal"
		return
	}
	if asking != reply.Something {
		it.answer, it.rule = reply.YesNo(it.final)
	}
	if it.answer == "" {
		it.answer, it.rule = meaning.NewReader(lexicon, it.Question, it.Answers).Keywords(it.final), "keywords"
	}
}

func (it *item) unanswerable() bool {
	return slices.ContainsFunc(it.Answers, func(answer string) bool { return reply.Normalize(answer) == record.Unanswerable })
}

// judgeTurn returns whether the keywords are a correct answer, and their word F1.
func (it *item) judgeTurn(lexicon *scene.Lexicon) (right bool, f1 float64) {
	if refused := it.answer == record.Unanswerable; refused || it.unanswerable() {
		right = refused && it.unanswerable()
		return right, oneIf(right)
	}
	reader := meaning.NewReader(lexicon, it.Question, it.Answers)
	truths := each(it.Answers, reader.Keywords)
	if it.answer != "" && (slices.Contains(truths, it.answer) || reader.Right(it.answer, it.Answers)) {
		return true, 1
	}
	return false, text.WordF1(it.answer, truths)
}

// dialogues gives em and word_f1 on each turn's keywords, refusal_rate on the turns that cannot be
// answered, and over_refusal_rate on those that can.
func dialogues(r *run) []*tally {
	items := r.graded(dialogueTurn)
	if len(items) == 0 {
		return nil
	}
	em, f1 := meanOf("em", stats.Proportion), meanOf("word_f1", stats.Fraction)
	refusals, overRefusals := meanOf("refusal_rate", stats.Proportion), meanOf("over_refusal_rate", stats.Proportion)
	em.set("lexicon", r.lexicon().Hash())
	right, overlap := make([]bool, len(items)), make([]float64, len(items))
	parallel.For(len(items), func(i int) { right[i], overlap[i] = items[i].judgeTurn(r.lexicon()) })
	opened := map[string]string{} // how each dialogue's first turn went
	for i, it := range items {
		if it.Turn == 1 && right[i] {
			opened[it.Group] = "right"
		} else if it.Turn == 1 {
			opened[it.Group] = "wrong"
		}
	}
	for i, it := range items {
		rate := overRefusals
		if it.unanswerable() {
			rate = refusals
		}
		em.add(it, oneIf(right[i]))
		f1.add(it, overlap[i])
		rate.add(it, oneIf(it.answer == record.Unanswerable))
		// In a control, turn 1 says nothing of the edit, so it cannot mislead.
		if first := opened[it.Group]; first != "" && (it.Turn == 3 || it.Turn == 5) && it.Tags[record.ControlTag] != "true" {
			for _, t := range []*tally{em, f1, rate} {
				t.alsoIn("given", "turn "+strconv.Itoa(it.Turn)+", turn 1 "+first)
			}
		}
	}
	return []*tally{em, f1, refusals, overRefusals}
}
