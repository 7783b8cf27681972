package benchmark

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

// scanQA reads ScanQA, and the sets that borrow its shape.
var scanQA = benchmark{
	reader: formats.QuestionFormat{
		Name: "scanqa",
		Fits: func(r *fileio.Record) bool {
			return r.Has("question_id") && r.Has("scene_id") && r.Has("question") && !formats.HasChoices(r)
		},
		Read: formats.ReadPlainQuestion,
		Finish: func(f *formats.QuestionFile) error {
			formats.TagByColumns(f)
			if !isScanQAExport(f) {
				return formats.StateForms(f)
			}
			for i := range f.Probes {
				if p := &f.Probes[i]; hasConstantObject(p) {
					p.Objects, p.ObjectNames = nil, nil
				}
			}
			return formats.DropPlaceholders(f)
		},
	},
	tag:    probes.TagTypes,
	export: loopExport{row: scanQARow}.export,
}

// isScanQAExport tells our export, where "unknown" is a placeholder, from a set where it is an answer.
func isScanQAExport(f *formats.QuestionFile) bool {
	const fields = `"question_id", "scene_id", "question", "answers", "object_ids", "object_names"`
	return f.Records[0].Names() == fields || hasConstantObject(&f.Probes[0])
}

func hasConstantObject(p *record.Probe) bool {
	return slices.Equal(p.Objects, []int{constantObject}) && slices.Equal(p.ObjectNames, []string{constantObjectName})
}

// scanQARow is a question as LL3DA, LEO, 3D-LLM and Video-3D-LLM load it.
func scanQARow(p *record.Probe) any {
	return struct {
		QuestionID  string   `json:"question_id"`
		SceneID     string   `json:"scene_id"`
		Question    string   `json:"question"`
		Answers     []string `json:"answers"`
		ObjectIDs   []int    `json:"object_ids"`
		ObjectNames []string `json:"object_names"`
	}{p.ID, p.SceneID, p.Question, p.Answers, p.Objects, p.ObjectNames}
}
