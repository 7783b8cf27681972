package formats

import (
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// llavaAnswers reads the JSON lines of LLaVA and LLaVA-3D.
var llavaAnswers = answerFormat{
	name: "llava",
	fits: func(r *fileio.Record) bool {
		return r.Has("question_id") && r.Has("text") && !r.Has("video", "label")
	},
	read: func(r *fileio.Record) (reply, error) {
		return reply{
			Answer:   record.Answer{ID: r.ID("question_id"), Answer: r.Text("text"), Model: r.Text("model_id")},
			question: r.Text("prompt"),
		}, nil
	},
}

// llava3DRow is a question as LLaVA-3D loads it.
func llava3DRow(p *record.Probe) any {
	return struct {
		QuestionID string   `json:"question_id"`
		Video      string   `json:"video"`
		Text       string   `json:"text"`
		Answers    []string `json:"answers"`
	}{p.ID, "scannet/" + p.SceneID, p.Question, p.Answers}
}
