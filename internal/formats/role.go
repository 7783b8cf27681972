package formats

import (
	"cmp"
	"os"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// HoldsQuestions tells a question file from an answer file. Many answer files repeat the question,
// so a file that could be either, or that cannot be read, is taken for answers. So is a pipe, which
// could not be read again.
func (known Known) HoldsQuestions(path string, named Columns) bool {
	records := peek(path, named)
	if len(records) == 0 || anyHas(records, named.Reply) {
		return false
	}
	questions, _ := known.formatOf(records)
	if questions == nil {
		return false
	}
	answers, _, _ := answerFormatOf(records)
	return answers == nil && len(replyLike(records)) == 0 || questions.Certain
}

// HoldsBoth reports whether a file holds questions and a model's replies to them: a log, or questions
// with a column of replies beside that of the truths. lmms-eval's totals count too, so that reading them gives the cure.
func (known Known) HoldsBoth(path string, named Columns) bool {
	records := peek(path, named)
	if len(records) == 0 {
		return false
	}
	if isSummary(records) || samplesIn(records) != nil {
		return true
	}
	format, _ := known.formatOf(records)
	if format == nil || format.Log {
		return format != nil
	}
	firstOf := func(usual []string) string {
		name, _ := lo.Find(usual, func(name string) bool { return records[0].Has(name) })
		return name
	}
	truth, reply := cmp.Or(named.Truth, firstOf(truthColumns)), cmp.Or(named.Reply, firstOf(predictionColumns))
	return anyHas(records, truth) && anyHas(records, reply) && !fileio.SameName(truth, reply)
}

// peek returns the records of a file that can be read again, or none.
func peek(path string, named Columns) []fileio.Record {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	records, err := readRows(path, named.headers(append(answerColumns, "answers")...)...)
	if err != nil && !isSummary(records) {
		return nil
	}
	return records
}
