package formats

import (
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// llm3DAnswers reads 3D-LLM's val_*_vqa_result_rank*.json, whose question_id is a row's position.
var llm3DAnswers = answerFormat{
	name: "3d-llm",
	fits: func(r *fileio.Record) bool {
		return len(r.Fields) == 2 && r.Get("question_id").Type == gjson.Number && r.Has("answer")
	},
	read: readTableReply,
}
