package formats

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// The usual names of columns, each list in order of preference.
var (
	idColumns         = []string{"question_id", "id", "qid", "sample_id", "index"}
	sceneColumns      = []string{"scene_id", "scan_id", "scene"}
	sceneNameColumns  = []string{"scene_name", "scan_name", "scan"}
	videoColumns      = []string{"video", "video_id", "video_name", "video_path"}
	imageColumns      = []string{"image", "image_path", "image_id"}
	contextColumns    = []string{"context", "situation", "hint"}
	truthColumns      = []string{"answers", "answer", "ground_truth", "gt_answer", "correct_answer", "gt", "references", "reference", "label", "ground_truth_answer"}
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
		if err := settleChoices(f); err != nil {
			return err
		}
		WarnOfRepeatedChoices(f)
		return StateForms(f)
	},
}

// ReadPlainQuestion reads a question from columns with the usual names.
func ReadPlainQuestion(r *fileio.Record) (record.Probe, error) {
	objects, err := r.Ints("object_ids")
	return record.Probe{
		ID: r.ID(idColumns...), SceneID: sceneOf(r), Room: r.ID("room"), Image: r.ID(imageColumns...),
		Context: r.ID(contextColumns...), Question: r.Text("question"), Answers: Truths(r, truthColumns...),
		Objects: objects, ObjectNames: r.Texts("object_names"),
	}, err
}

// sceneOf returns a record's scan. A video or a folder is named after its scan.
func sceneOf(r *fileio.Record) string {
	if r.Has(sceneColumns...) || r.Has(sceneNameColumns...) {
		return cmp.Or(r.ID(sceneColumns...), r.ID(sceneNameColumns...))
	}
	video := strings.TrimRight(r.ID(videoColumns...), "/")
	if scan := scanInPath.FindString(video); scan != "" {
		return scan
	}
	return strings.TrimSuffix(video, path.Ext(video))
}

var scanInPath = regexp.MustCompile(`scene\d{4}_\d{2}`)

// StateForms gives the questions the forms of answer in a "form" column. If none of its values will do,
// the column means something else, and is only a tag.
func StateForms(f *QuestionFile) error {
	var first error
	stated := false
	for i := range f.Probes {
		p := f.Probes[i]
		if p.Form = record.Form(strings.ToLower(f.Records[i].ID("form"))); p.Form == "" {
			continue
		}
		if p.Form == record.NumberForm {
			p.Unit = f.Records[i].ID("unit")
		}
		line, err := json.Marshal(p)
		if err == nil {
			err = json.Unmarshal(line, new(record.Probe)) // the checks of a probe file
		}
		if err == nil {
			f.Probes[i], stated = p, true
		} else if first == nil {
			first = f.ErrorAt(i, err)
		}
	}
	if first != nil && !stated {
		f.Warnings = append(f.Warnings, first.Error()+`; the column "form" is read as a tag only`)
		return nil
	}
	return first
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
	read:   readTableReply,
	unwrap: resultsWithin,
}

func readTableReply(r *fileio.Record) (reply, error) {
	text, err := replyText(r, replyColumns...)
	out := reply{
		Answer: record.Answer{ID: r.ID(idColumns...), Answer: text},
		scene:  cmp.Or(r.ID(sceneColumns...), r.ID(sceneNameColumns...)), image: r.ID(imageColumns...),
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
