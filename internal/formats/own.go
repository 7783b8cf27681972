package formats

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// OwnProbes reads a probe file.
var OwnProbes = QuestionFormat{
	Name: "probes", Layout: true, Certain: true,
	Fits: func(r *fileio.Record) bool {
		return r.Has("id") && r.Has("question") && (r.Has("v") || r.Has("group") && (!r.Cells || r.Has("kind", "role")))
	},
	Read: func(r *fileio.Record) (p record.Probe, err error) {
		err = p.UnmarshalJSON(r.JSON())
		return p, err
	},
}

var ownAnswers = answerFormat{
	name: "sceneprobe",
	fits: func(r *fileio.Record) bool {
		return r.Has("id") && r.Has("answer", "error") && !r.Has(predictionColumns...) && !HasChoices(r)
	},
	read: func(r *fileio.Record) (out reply, err error) {
		if isBareAnswer(r) {
			out.ID, out.Answer.Answer = r.ID("id"), r.Text("answer")
			return out, nil
		}
		out.scene, out.question = cmp.Or(r.ID("scene_id"), r.ID(sceneNameColumns...)), r.Text("question", "prompt")
		out.image, out.context = r.ID("image"), r.Text("situation")
		err = out.UnmarshalJSON(r.JSON())
		return out, err
	},
}

// isBareAnswer reports whether a record holds just an id and a text, which need no second parsing.
func isBareAnswer(r *fileio.Record) bool {
	return (len(r.Fields) == 2 || len(r.Fields) == 3 && r.Text("v") == "1") && r.Get("answer").Type == gjson.String && r.ID("id") != ""
}
