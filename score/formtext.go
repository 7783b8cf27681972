package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/record"
)

// textForm judges a short answer by its meaning, so "It is a sofa." is right for "couch".
var textForm = &form{
	read: func(it *item) (string, string) { return it.final, "" },
	credit: func(it *item, truth *record.Probe) float64 {
		return oneIf(it.answer != "" && slices.Contains(truth.Answers, it.answer) || it.readerFor(truth).Right(it.answer, truth.Answers))
	},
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
