package formats

import (
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// rawAnswers reads the loops for VSI-Bench that keep the reply as "raw". Their "pred" is only what they made of it.
var rawAnswers = answerFormat{
	name: "raw",
	fits: func(r *fileio.Record) bool { return r.Has("id") && r.Has("raw") && r.Has("task") && r.Has("gt") },
	read: func(r *fileio.Record) (reply, error) {
		text, err := replyText(r, "raw")
		return reply{Answer: record.Answer{ID: r.ID("id"), Answer: text}}, err
	},
}
