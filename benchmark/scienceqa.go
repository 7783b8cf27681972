package benchmark

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
)

// scienceQA reads problems.json, one object keyed by id, and the same problems one a line.
var scienceQA = benchmark{
	reader: formats.QuestionFormat{
		Name: "scienceqa", Certain: true,
		Unwrap: func(document *fileio.Record) []fileio.Record {
			if len(document.Fields) == 0 || !document.Fields[0].Value.Get("choices").Exists() {
				return nil
			}
			ids, problems := document.Children(gjson.Parse(document.Raw))
			for i := range problems {
				problems[i].Set("pid", ids[i])
			}
			return problems
		},
		Fits: func(r *fileio.Record) bool {
			return r.Has("question") && r.Has("choices") && r.Has("hint") && (formats.Position(r.ID("answer")) >= 0 || r.Has("pid"))
		},
		Read: readProblem,
		Finish: func(f *formats.QuestionFile) error {
			formats.WarnOfRepeatedChoices(f)
			formats.KeepTestSplit(f)
			return nil
		},
	},
}

func readProblem(r *fileio.Record) (record.Probe, error) {
	p := record.Probe{
		ID: r.ID("id", "pid", "question_id"), Question: r.Text("question"), Context: r.ID("hint"), Image: r.ID("image"),
		Choices: r.Texts("choices"), Tags: formats.TagsOf(r, "subject", "topic", "category", "grade", "hint_split"),
	}
	formats.SetTag(&p.Tags, formats.SplitTag, strings.ToLower(r.ID(formats.SplitTag)))
	if p.Image == "image.png" && p.ID != "" { // every problem's picture has this name, in a folder of its own
		p.Image = p.ID + "/" + p.Image
	}
	if answer := r.ID("answer"); answer != "" {
		at := formats.Position(answer)
		if at < 0 || at >= len(p.Choices) {
			return p, fmt.Errorf("the answer %q is not the position of one of the %d choices; count them from 0", answer, len(p.Choices))
		}
		p.Answers = []string{p.Choices[at]}
	}
	return p, nil
}
