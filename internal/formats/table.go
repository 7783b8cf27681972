package formats

import (
	"errors"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// The usual names of columns, each list in order of preference.
var (
	idColumns         = []string{"question_id", "id", "qid", "sample_id", "index"}
	sceneColumns      = []string{"scene_id", "scan_id", "scene"}
	imageColumns      = []string{"image", "image_path", "image_id"}
	contextColumns    = []string{"context", "situation", "hint"}
	truthColumns      = []string{"answers", "answer", "ground_truth", "gt_answer", "correct_answer", "gt", "references", "reference", "label"}
	predictionColumns = []string{
		"prediction", "pred", "pred_answer", "predicted_answer", "model_answer", "response_pred", "response", "model_output", "output", "reply",
	}
	replyColumns = append(slices.Clone(predictionColumns), "answer")
)

// Table reads a table of one's own questions.
var Table = QuestionFormat{
	Name: "table", Layout: true,
	Fits: func(r *fileio.Record) bool { return r.Has("question") },
	Read: func(r *fileio.Record) (record.Probe, error) {
		p, err := ReadPlainQuestion(r)
		if err != nil {
			return p, err
		}
		p.Choices, err = choicesOf(r)
		return p, err
	},
	Finish: func(f *QuestionFile) error {
		TagByColumns(f)
		WarnOfRepeatedChoices(f)
		return resolveChoices(f)
	},
}

// ReadPlainQuestion reads a question from columns with the usual names.
func ReadPlainQuestion(r *fileio.Record) (record.Probe, error) {
	objects, err := r.Ints("object_ids")
	return record.Probe{
		ID: r.ID(idColumns...), SceneID: r.ID(sceneColumns...), Room: r.ID("room"), Image: r.ID(imageColumns...),
		Context: r.ID(contextColumns...), Question: r.Text("question"), Answers: Truths(r, truthColumns...),
		Objects: objects, ObjectNames: r.Texts("object_names"),
	}, err
}

// Truths returns a field's right answers: a text, or a list of texts or of objects with an "answer".
// A blank is no answer.
func Truths(r *fileio.Record, names ...string) []string {
	texts := r.Texts(names...)
	if len(texts) > 0 && strings.HasPrefix(texts[0], "{") {
		if inner := r.Nested(names...).Get("#.answer").Array(); len(inner) == len(texts) {
			for i, v := range inner {
				texts[i] = fileio.Text(v)
			}
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" })
}

// tableAnswers reads replies with an id, or else with their question. Beside a column of
// predictions, "answer" is the truth.
var tableAnswers = answerFormat{
	name:    "table",
	columns: slices.Concat(idColumns, replyColumns, []string{"question", "scene_id"}),
	fits: func(r *fileio.Record) bool {
		return (r.Has(predictionColumns...) || r.Has("answer") && !HasChoices(r)) &&
			(r.Has(idColumns...) || r.Has("question", "prompt"))
	},
	read: readTableReply,
}

func readTableReply(r *fileio.Record) (reply, error) {
	text, err := replyText(r, replyColumns...)
	out := reply{
		Answer: record.Answer{ID: r.ID(idColumns...), Answer: text},
		scene:  r.ID(sceneColumns...), image: r.ID(imageColumns...),
		context: r.Text(contextColumns...), question: r.Text("question", "prompt", "instruction"),
	}
	if r.Has(predictionColumns...) {
		out.references = Truths(r, truthColumns...)
	}
	if out.ID == "" && strings.TrimSpace(out.question) == "" {
		return out, errors.New("the reply has neither an id nor a question")
	}
	return out, err
}
