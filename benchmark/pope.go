package benchmark

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
)

// pope reads POPE, and LLaVA's copy of it, which has no labels.
var pope = benchmark{
	reader: formats.QuestionFormat{
		Name: "pope", Certain: true,
		Fits: func(r *fileio.Record) bool {
			return r.Has("image") && r.Has("text") && !r.Has("question", "prompt", "answer_id", "model_id")
		},
		Read: func(r *fileio.Record) (record.Probe, error) {
			return record.Probe{
				ID: r.ID("question_id", "id"), Image: r.ID("image"), Question: withoutImageToken(r.Text("text")),
				Answers: formats.Truths(r, "label", "answer"), Tags: formats.TagsOf(r, "category"),
			}, nil
		},
	},
}

// withoutImageToken removes the mark that shows a LLaVA-like loader where the picture goes.
func withoutImageToken(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(text, "<image>", ""))
}
