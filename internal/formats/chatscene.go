package formats

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// chatSceneSuffix is the instruction that Chat-Scene was trained to expect after a ScanQA question.
const chatSceneSuffix = " Answer the question using a single word or phrase."

// chatSceneAnswers reads preds_*.json. Its qid is 0 unless the annotation file gave one.
var chatSceneAnswers = answerFormat{
	name: "chat-scene",
	fits: func(r *fileio.Record) bool {
		return r.Has("pred") && r.Has("prompt") && r.Has("scene_id") && !r.Has("id", "question_id")
	},
	read: func(r *fileio.Record) (reply, error) {
		text, err := replyText(r, "pred")
		return reply{
			Answer:     record.Answer{ID: r.ID("qid"), Answer: text},
			references: r.Texts("ref_captions"),
			scene:      r.ID("scene_id"),
			question:   r.Text("prompt"),
			looseID:    true,
		}, err
	},
}

// ChatScene reads Chat-Scene's annotation format.
var ChatScene = QuestionFormat{
	Name: "chat-scene", Layout: true,
	Fits: func(r *fileio.Record) bool {
		return r.Has("ref_captions") && r.Has("prompt") && r.Has("scene_id") && !r.Has("pred")
	},
	Read: func(r *fileio.Record) (record.Probe, error) {
		return record.Probe{
			ID: r.ID("qid"), SceneID: r.ID("scene_id"),
			Question: strings.TrimSuffix(r.Text("prompt"), chatSceneSuffix), Answers: Truths(r, "ref_captions"),
		}, nil
	},
	Finish: DropPlaceholders,
}

// ChatSceneRow is a question in Chat-Scene's own annotation format, which carries qid through.
func ChatSceneRow(p *record.Probe) any {
	prompt := p.Question
	if !strings.HasSuffix(prompt, chatSceneSuffix) && p.TakesInstruction() {
		prompt += chatSceneSuffix
	}
	return struct {
		QID         string   `json:"qid"`
		SceneID     string   `json:"scene_id"`
		ObjID       int      `json:"obj_id"`
		Prompt      string   `json:"prompt"`
		RefCaptions []string `json:"ref_captions"`
	}{p.ID, p.SceneID, p.Objects[0], prompt, p.Answers}
}
