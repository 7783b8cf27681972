package benchmark

import (
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/formats"
)

// SelfContained reports whether the files of one run hold their own questions, so that [ReadQuestions] may be given
// them and [Questions.Score] needs no more. One file may be a log of lmms-eval, MSQA or Real-3DQA, or questions with
// a column of replies beside their truths. Several must be Real-3DQA's four turned sets, or logs that share no question.
func (c Columns) SelfContained(paths ...string) bool {
	if !lo.EveryBy(paths, func(path string) bool { return readers().HoldsBoth(path, formats.Columns(c)) }) {
		return false
	}
	if len(paths) < 2 {
		return len(paths) == 1
	}
	q, err := c.ReadQuestions(paths...)
	return err == nil && q.IsLog()
}

// IsLog reports whether the questions were read from logs: files that a model's run wrote, with its replies.
func (q *Questions) IsLog() bool { return q.file != nil && q.file.Log }

// ownReplies returns the files that the questions came from, if those hold replies too.
func (q *Questions) ownReplies() []string {
	if q.IsLog() || q.file != nil && Columns(q.file.Named).SelfContained(q.paths...) {
		return q.paths
	}
	return nil
}
