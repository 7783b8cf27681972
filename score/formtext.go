package score

import (
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// textForm judges a short answer by its meaning, so "It is a sofa." is right for "couch".
var textForm = &form{
	read: readText,
	credit: func(it *item, truth *record.Probe) float64 {
		return oneIf(it.answer != "" && slices.Contains(truth.Answers, it.answer) || it.readerFor(truth).Right(it.answer, truth.Answers))
	},
}

// readText finds the short answer in a reply. The reply is kept whole if it is a reference as it
// stands, or if the references are sentences themselves.
func readText(it *item) (answer, rule string) {
	answer, rule = meaning.Answer(it.run.lexicon(), it.Question, it.final)
	if rule == "" {
		return answer, rule
	}
	references := each(it.Answers, reply.Normalize)
	quoted := slices.Contains(references, reply.Normalize(it.final)) && !slices.Contains(references, reply.Normalize(answer))
	if quoted || len(it.Answers) > 0 && lo.EveryBy(it.Answers, meaning.IsSentence) {
		return it.final, ""
	}
	return answer, rule
}

// readerFor returns the reader of the meaning of an item's reply, for the kind of answer that a truth has.
// In a pair both sides' answers show the kind, since one side's may be ambiguous: "black" and "blue chair".
func (it *item) readerFor(truth *record.Probe) meaning.Reader {
	examples := truth.Answers
	if it.pairAnswers != nil {
		examples = it.pairAnswers
	}
	return meaning.NewReader(it.run.lexicon(), it.Question, examples)
}
