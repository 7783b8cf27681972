package benchmark

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// The files of an [Evaluation], in its folder.
const (
	ProbesFile  = "probes.jsonl"
	AnswersFile = "answers.jsonl"
	ResultFile  = "result.json"
	TableFile   = "table.tex"
	ReportFile  = "report.html"
)

// Evaluation is the whole job for one model, in a folder of its own: [Evaluation.Ask] and then [Evaluation.Conclude],
// or [Evaluation.Import] for the answers of a model's own loop. It refuses a folder that holds other probes, or
// the answers of another model.
type Evaluation struct {
	Dir       string
	Questions *Questions
	// Suite and Model name the questions and the model in the table and the report. Model is by default as its answers say.
	Suite, Model string
	// Afresh first moves the folder's probes, answers and results to free names.
	Afresh bool
	// Warn is told of trouble that does not stop the job. The warnings of scoring are in the result.
	Warn func(message string)
	// Reword, if set, rewrites those warnings before the result and the report are written.
	Reword func(message string) string
}

func (e *Evaluation) path(name string) string { return filepath.Join(e.Dir, name) }

func (e *Evaluation) warn(message string) {
	if e.Warn != nil {
		e.Warn(message)
	}
}

func (e *Evaluation) reword(warnings []string) {
	for i := 0; e.Reword != nil && i < len(warnings); i++ {
		warnings[i] = e.Reword(warnings[i])
	}
}

// AnswersPath returns the file that a shard's answers go to.
func (e *Evaluation) AnswersPath(s model.Shard) string {
	if s.Count <= 1 {
		return e.path(AnswersFile)
	}
	return filepath.Join(e.Dir, shardFolder, fmt.Sprintf("%d-of-%d.jsonl", s.Index, s.Count))
}

// Ask runs the model on the probes that the folder has no answer to, however earlier runs were divided into shards.
// Whole reports that [AnswersFile] now answers them all. A shard that finds all the others finished gathers them there.
func (e *Evaluation) Ask(ctx context.Context, m model.Model, o model.RunOptions) (s model.Summary, whole bool, err error) {
	afresh := e.Afresh || o.Afresh
	if afresh && o.Shard.Count > 1 {
		return s, false, errors.New("one shard cannot start afresh for all; leave out RunOptions.Afresh, and write to a new folder")
	}
	if err := e.begin(afresh, nil); err != nil {
		return s, false, err
	}
	if o.Shard.Count <= 1 && len(e.answerFiles()) == 0 { // a result whose answers are gone must not pass for this run's
		if err := e.setAside(e.resultFiles()); err != nil {
			return s, false, err
		}
	}
	probes := e.Questions.Probes
	run := func() (model.Summary, error) {
		own := e.AnswersPath(o.Shard)
		o.Adopt = slices.DeleteFunc(e.answerFiles(), func(path string) bool { return path == own })
		return model.Run(ctx, m, probes, own, o)
	}
	o.Afresh, o.Warn = false, e.warn
	if s, err = run(); err != nil || o.Shard.Count <= 1 {
		return s, err == nil && s.Resumed+s.Answered == len(probes), err
	}
	if left, err := model.Unanswered(probes, e.answerFiles()...); err != nil || left > 0 {
		return s, false, err
	}
	o.Shard, o.Limit, o.Progress = model.Shard{}, 0, nil
	if _, err = run(); errors.Is(err, model.ErrLocked) { // another shard finished at the same moment, and gathers them
		return s, false, nil
	}
	return s, err == nil, err
}

// Conclude scores [AnswersFile], and writes [ResultFile], [TableFile] and [ReportFile].
func (e *Evaluation) Conclude(o ReportOptions) (*score.Result, error) {
	result, err := e.Questions.Score(o.Options, e.path(AnswersFile))
	if err != nil {
		return nil, err
	}
	return result, e.publish(result, o, e.path(AnswersFile))
}

// Import is [Evaluation.Conclude] for the answer files of a model's own loop, in any format. It copies their replies
// to [AnswersFile]. Answers that cannot be scored leave the folder as it was.
func (e *Evaluation) Import(o ReportOptions, paths ...string) (*score.Result, error) {
	if len(paths) == 0 {
		return nil, errors.New("there is no answer file to import")
	}
	result, r, err := e.Questions.score(o.Options, paths)
	if err != nil {
		return nil, err
	}
	result.Model = cmp.Or(result.Model, e.Model, Model{Runs: [][]string{paths}}.stem())
	for _, set := range result.Sets {
		set.Model = cmp.Or(set.Model, result.Model)
	}
	answers, hash := slices.Clone(r.Answers), record.Hash(e.Questions.Probes)
	for i := range answers {
		answers[i].Model, answers[i].ProbesHash, answers[i].Shard = cmp.Or(answers[i].Model, result.Model), hash, ""
	}
	if !e.Afresh {
		if err := e.checkOwner(answers, paths); err != nil {
			return nil, err
		}
	}
	if err := e.begin(e.Afresh, paths); err != nil {
		return nil, err
	}
	if own := e.path(AnswersFile); !isAmong(own, paths) {
		if err := fileio.UpdateFile(own, func(w io.Writer) error { return fileio.EncodeLines(w, answers) }); err != nil {
			return nil, err
		}
		paths = []string{own} // the files may have been pipes
	}
	return result, e.publish(result, o, paths...)
}

// publish writes the result, its table, and the report on the answer files.
func (e *Evaluation) publish(result *score.Result, o ReportOptions, answers ...string) error {
	name, suite := cmp.Or(e.Model, result.Model), cmp.Or(e.Suite, "probes")
	e.reword(result.Warnings)
	if err := fileio.WriteFile(e.path(ResultFile), func(w io.Writer) error {
		enc := json.NewEncoder(w)
		enc.SetEscapeHTML(false)
		return enc.Encode(result)
	}); err != nil {
		return err
	}
	paper, err := summary.Paper([]summary.Benchmark{{Name: suite, Comparison: result.Alone(name)}}, summary.View{})
	if err != nil {
		return err
	}
	if err := fileio.WriteFile(e.path(TableFile), func(w io.Writer) error { return table.LaTeX.PrintPaper(w, paper) }); err != nil {
		return err
	}
	page, err := NewReport(o, Set{Name: suite, Questions: e.Questions, Models: []Model{{Name: name, Runs: [][]string{answers}}}})
	if err != nil {
		return err
	}
	e.reword(page.Warnings)
	return fileio.WriteFile(e.path(ReportFile), page.WriteHTML)
}

// isAmong reports whether the file at path is one of the others, under any name.
func isAmong(path string, others []string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(other string) bool {
		theirs, err := os.Stat(other)
		return err == nil && os.SameFile(info, theirs)
	})
}
