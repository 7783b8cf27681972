package formats

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// video3DAnswers reads Video-3D-LLM's JSON lines. For ScanQA, sample_id is "scanqa_", the id and "_0".
var video3DAnswers = answerFormat{
	name: "video-3d-llm",
	fits: func(r *fileio.Record) bool { return r.Has("sample_id") && r.Has("pred_response") },
	read: func(r *fileio.Record) (reply, error) {
		text, err := replyText(r, "pred_response")
		out := reply{
			Answer:   record.Answer{ID: r.ID("sample_id"), Answer: text, Model: r.Text("model_id")},
			question: r.Text("prompt"),
		}
		for _, dataset := range []string{"scanqa_", "sqa3d_"} {
			if id, ok := strings.CutPrefix(out.ID, dataset); ok {
				out.bareID = strings.TrimSuffix(id, "_0")
			}
		}
		return out, err
	},
}
