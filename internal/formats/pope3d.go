package formats

import (
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// pope3DQuestions reads 3D-POPE, whose question is the first turn of a conversation.
var pope3DQuestions = questionFormat{
	name: "3d-pope",
	fits: func(r *fileio.Record) bool { return r.Has("conversations") && r.Has("ground_truth_answer") },
	read: func(r *fileio.Record) (record.Probe, error) {
		p := record.Probe{
			ID: r.ID("id", "question_id"), SceneID: r.ID("scene_id"),
			Question: withoutImageToken(r.Nested("conversations").Get("0.value").String()),
			Answers:  truths(r, "ground_truth_answer"), Tags: tagsOf(r, "template"),
		}
		setTag(&p.Tags, record.SamplerTag, r.ID("question_type"))
		return p, nil
	},
}
