package formats

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// scanQAQuestions reads ScanQA, and the sets that borrow its shape, such as Beacon3D.
var scanQAQuestions = questionFormat{
	name: "scanqa",
	fits: func(r *fileio.Record) bool {
		return r.Has("question_id") && r.Has("scene_id") && r.Has("question") && !hasChoices(r)
	},
	read: readPlainQuestion,
	finish: func(f *questionFile) error {
		tagByColumns(f)
		if !isScanQAExport(f) {
			return nil
		}
		for i := range f.Probes {
			if p := &f.Probes[i]; hasConstantObject(p) {
				p.Objects, p.ObjectNames = nil, nil
			}
		}
		return dropPlaceholders(f)
	},
}

// isScanQAExport tells our export, where "unknown" is a placeholder, from a set where it is an answer.
func isScanQAExport(f *questionFile) bool {
	const fields = `"question_id", "scene_id", "question", "answers", "object_ids", "object_names"`
	return f.records[0].Names() == fields || hasConstantObject(&f.Probes[0])
}

func hasConstantObject(p *record.Probe) bool {
	return slices.Equal(p.Objects, []int{constantObject}) && slices.Equal(p.ObjectNames, []string{constantObjectName})
}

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
