package formats

import (
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// ll3daAnswers reads qa_pred_val.json and qa_pred_gt_val.json: one object, whose keys are a
// question's id, a hyphen and its text.
var ll3daAnswers = answerFormat{
	name:   "ll3da",
	unwrap: ll3daEntries,
	fits:   func(r *fileio.Record) bool { return r.Has("ll3da_key") },
	read: func(r *fileio.Record) (reply, error) {
		predictions := r.Texts("pred")
		if len(predictions) > 1 {
			return reply{}, errReferences
		}
		out := reply{Answer: record.Answer{ID: r.Text("ll3da_key")}, idAndQuestion: true}
		if len(predictions) == 1 {
			out.Answer.Answer = predictions[0]
		}
		return out, nil
	},
}

func ll3daEntries(document *fileio.Record) ([]fileio.Record, error) {
	entries := make([]fileio.Record, len(document.Fields))
	for i, f := range document.Fields {
		pred := f.Value
		if pred.IsObject() {
			pred = pred.Get("pred")
		}
		if !pred.IsArray() || pred.Get("0").Type == gjson.JSON {
			return nil, nil
		}
		entries[i] = fileio.Record{Line: document.Line, Fields: []fileio.Field{
			{Name: "ll3da_key", Value: gjson.Result{Type: gjson.String, Str: f.Name}},
			{Name: "pred", Value: pred},
		}}
	}
	return entries, nil
}
