package formats

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// llavaAnswers reads the JSON lines of LLaVA and LLaVA-3D.
var llavaAnswers = answerFormat{
	name:    "llava",
	columns: []string{"question_id", "text"},
	fits: func(r *fileio.Record) bool {
		return r.Has("question_id") && r.Has("text") && (r.Has("prompt", "answer_id", "model_id") || !r.Has("video", "image", "label")) && !r.Has(predictionColumns...)
	},
	read: func(r *fileio.Record) (reply, error) {
		text, err := replyText(r, "text")
		return reply{
			Answer:   record.Answer{ID: r.ID("question_id"), Answer: text, Model: r.Text("model_id")},
			question: r.Text("prompt"),
		}, err
	},
}

// LLaVA3D reads the questions of LLaVA-3D, whose "video" is the scan's folder.
var LLaVA3D = QuestionFormat{
	Name: "llava3d", Layout: true,
	Fits: func(r *fileio.Record) bool {
		return r.Has("video") && r.Has("text") && !r.Has("prompt", "answer_id", "model_id")
	},
	Read: func(r *fileio.Record) (record.Probe, error) {
		folder := strings.TrimRight(r.ID("video"), "/")
		return record.Probe{
			ID: r.ID("question_id", "id"), SceneID: folder[strings.LastIndexByte(folder, '/')+1:],
			Question: r.Text("text"), Answers: Truths(r, "answers", "answer"),
		}, nil
	},
	Finish: DropPlaceholders,
}

// LLaVA3DRow is a question about a video, as LLaVA-3D loads it.
func LLaVA3DRow(p *record.Probe, video string) any {
	return struct {
		QuestionID string   `json:"question_id"`
		Video      string   `json:"video"`
		Text       string   `json:"text"`
		Answers    []string `json:"answers"`
	}{p.ID, video, p.Question, p.Answers}
}
