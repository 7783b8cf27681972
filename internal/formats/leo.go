package formats

import (
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// leoAnswers reads LEO's results.json and the output of its probe mode. Neither has ids.
var leoAnswers = answerFormat{
	name: "leo",
	fits: func(r *fileio.Record) bool {
		return r.Has("instruction") && r.Has("scene_id") && r.Has("response_pred", "response")
	},
	read: func(r *fileio.Record) (reply, error) {
		return reply{
			Answer:   record.Answer{Answer: r.Text("response_pred", "response")},
			scene:    r.ID("scene_id"),
			context:  r.Text("situation"),
			question: r.Text("instruction"),
		}, nil
	},
}
