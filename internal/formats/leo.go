package formats

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// leoAnswers reads LEO's results.json and the output of its probe mode. Neither has ids.
var leoAnswers = answerFormat{
	name:   "leo",
	unwrap: leoCheckpoint,
	fits:   isLEOReply,
	read: func(r *fileio.Record) (reply, error) {
		text, err := replyText(r, "response_pred", "response")
		return reply{
			Answer:     record.Answer{Answer: text},
			scene:      r.ID("scene_id"),
			context:    r.Text("situation"),
			question:   r.Text("instruction"),
			references: r.Texts("response_gt"),
		}, err
	},
}

func isLEOReply(r *fileio.Record) bool {
	return r.Has("instruction") && r.Has("scene_id") && r.Has("response_pred", "response") && !r.Has("id", "question_id")
}

// leoCheckpoint unwraps the probe mode's output, which lists replies under each checkpoint's name.
func leoCheckpoint(document *fileio.Record) (replies []fileio.Record, err error) {
	var names []string
	for _, f := range document.Fields {
		if first := fileio.NewRecord(0, f.Value.Get("0")); f.Value.IsArray() && isLEOReply(&first) {
			names = append(names, f.Name)
			_, replies = document.Children(f.Value)
		}
	}
	if len(names) > 1 {
		return nil, fmt.Errorf("holds the replies of %d checkpoints, %q; save the list of the one to score as a file of its own", len(names), names)
	}
	return replies, nil
}
