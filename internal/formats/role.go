package formats

import (
	"os"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// HoldsQuestions tells a question file from an answer file. Many answer files repeat the question,
// so a file that could be either, or that cannot be read, is taken for answers. So is a pipe, which
// could not be read again.
func HoldsQuestions(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	records, err := fileio.ReadRecords(path, append(answerColumns(), "answers")...)
	if err != nil || len(records) == 0 {
		return false
	}
	if sqa3DHalfOf(path, records) != nil {
		return true
	}
	questions, _ := questionFormatOf(records)
	if questions == nil {
		return false
	}
	answers, _, _ := answerFormatOf(records)
	return answers == nil || slices.Contains([]string{ownProbes.name, popeQuestions.name, scienceQAQuestions.name}, questions.name)
}
