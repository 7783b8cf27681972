package formats

import (
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// scanQAQuestions reads ScanQA, and the sets that borrow its shape, such as Beacon3D.
var scanQAQuestions = questionFormat{
	name: "scanqa",
	fits: func(r *fileio.Record) bool {
		return r.Has("question_id") && r.Has("scene_id") && r.Has("question")
	},
	read: func(r *fileio.Record) (record.Probe, error) {
		objects, err := r.Ints("object_ids")
		return record.Probe{
			ID: r.ID("question_id"), SceneID: r.ID("scene_id"), Question: r.Text("question"),
			Answers: r.Texts("answers", "answer"), Objects: objects, ObjectNames: r.Texts("object_names"),
		}, err
	},
}

// scanQARow is a question as LL3DA, LEO, 3D-LLM and Video-3D-LLM load it.
func scanQARow(p *record.Probe) any {
	return struct {
		QuestionID  string   `json:"question_id"`
		SceneID     string   `json:"scene_id"`
		Question    string   `json:"question"`
		Answers     []string `json:"answers"`
		ObjectIDs   []int    `json:"object_ids"`
		ObjectNames []string `json:"object_names"`
	}{p.ID, p.SceneID, p.Question, p.Answers, p.Objects, p.ObjectNames}
}
