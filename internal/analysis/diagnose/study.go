package diagnose

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// Study is a dataset's bias, with whatever else was asked for.
type Study struct {
	*bias.Result
	Diagnosis *Result  `json:"diagnosis,omitempty"`
	Sampling  *Weights `json:"sampling,omitempty"`
}

// Save writes the whole as JSON, or else its rows.
func (s *Study) Save(path string) error {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return fileio.WriteRecords(path, []*Study{s})
	}
	rows := s.Rows()
	if s.Diagnosis != nil {
		rows = append(rows, s.Diagnosis.Rows()...)
	}
	return fileio.WriteRecords(path, rows)
}

// Tables shows a diagnosis in place of the dataset's own tables, which would bury it.
func (s *Study) Tables(top int) []table.Table {
	tables := s.Result.Tables(top)
	if s.Diagnosis != nil {
		tables = s.Diagnosis.Tables(top)
	}
	if s.Sampling != nil {
		tables = append(tables, s.Sampling.Table())
	}
	return tables
}

// Trace adds the diagnosis of a scored run.
func (s *Study) Trace(scored *score.Result, d *scene.Dataset, o Options) (err error) {
	if s.Diagnosis, err = Run(scored.Items(), d, o); err != nil {
		return err
	}
	if c := scored.Counts; c.Answered < c.Expected {
		s.Diagnosis.Warnings = append(s.Diagnosis.Warnings, fmt.Sprintf("only %s of %s are answered", table.Count(c.Answered), table.Plural(c.Expected, "question")))
	}
	return nil
}

// Weigh adds sampling weights for the training scenes. Where the study is of one split, they are for
// all its scenes, whichever are for training.
func (s *Study) Weigh(d *scene.Dataset, lexicon *scene.Lexicon) (err error) {
	weighted := *d
	if s.Split != "" {
		weighted.Splits = nil
	}
	if s.Sampling, err = Flatten(&weighted, lexicon); err == nil && s.Split != "" {
		s.Sampling.Split = s.Split
	}
	return err
}
