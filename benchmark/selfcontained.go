package benchmark

import (
	"os"

	"github.com/sceneprobe/sceneprobe/record"
)

// SelfContained reports whether files of replies hold their own questions, and so are both what [ReadQuestions]
// and what [Questions.Score] are given: one file of MSQA's or Real-3DQA's, or Real-3DQA's four turned sets.
func SelfContained(paths ...string) bool {
	if len(paths) != 1 && len(paths) != record.Headings {
		return false
	}
	if info, err := os.Stat(paths[0]); err != nil || !info.Mode().IsRegular() { // a pipe cannot be read twice
		return false
	}
	q, err := ReadQuestions(paths[0])
	return err == nil && (q.Format == real3DQA.reader.Name || q.Format == msqa.reader.Name && len(paths) == 1)
}
