package formats

import (
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// scanQAAnswers reads ScanQA's pred.*.json, which is also the format of its test server.
var scanQAAnswers = answerFormat{
	name: "scanqa",
	fits: func(r *fileio.Record) bool { return r.Has("answer_top10") && r.Has("question_id") },
	read: func(r *fileio.Record) (reply, error) {
		out := reply{Answer: record.Answer{ID: r.ID("question_id")}, scene: r.ID("scene_id")}
		for _, v := range r.Nested("answer_top10").Array() { // a null keeps its rank
			out.Ranked = append(out.Ranked, fileio.Text(v))
		}
		if len(out.Ranked) > 0 {
			out.Answer.Answer = out.Ranked[0]
		}
		return out, nil
	},
}
