package formats

import (
	"os"
)

// HoldsQuestions tells a question file from an answer file. Many answer files repeat the question,
// so a file that could be either, or that cannot be read, is taken for answers. So is a pipe, which
// could not be read again.
func (known Known) HoldsQuestions(path string, named Columns) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	records, err := readRows(path, named.headers(append(answerColumns, "answers")...)...)
	if err != nil || len(records) == 0 || anyHas(records, named.Reply) {
		return false
	}
	questions, _ := known.formatOf(records)
	if questions == nil {
		return false
	}
	answers, _, _ := answerFormatOf(records)
	return answers == nil && len(replyLike(records)) == 0 || questions.Certain
}
