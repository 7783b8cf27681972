package benchmark

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
)

// A task is one column of the table of VSI-Bench or ReVSI: the unweighted mean of some types of question.
type task struct {
	name  string
	unit  string // of its answers, where they are measurements
	types []string
}

// tasks are the columns whose unweighted mean is a benchmark's overall score.
type tasks []task

func (ts tasks) types() (all []string) {
	for _, t := range ts {
		all = append(all, t.types...)
	}
	return all
}

// find returns the task that a type of question belongs to.
func (ts tasks) find(questionType string) (task, bool) {
	for _, t := range ts {
		if slices.Contains(t.types, questionType) {
			return t, true
		}
	}
	return task{}, false
}

// complete gives a question its type, its task, and its options or its unit.
func (ts tasks) complete(p *record.Probe, r *fileio.Record, questionType string) error {
	t, known := ts.find(questionType)
	if !known {
		return suggest.Unknown("question type", questionType, ts.types())
	}
	formats.SetTag(&p.Tags, record.TypeTag, questionType)
	formats.SetTag(&p.Tags, "task", t.name)
	return formats.AskChoiceOrNumber(p, r, t.unit)
}
