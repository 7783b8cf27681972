package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// modelBiasFlags are the flags with which bias traces a model's errors, and writes weights.
type modelBiasFlags struct {
	questions, weights string
	answers            []string
	partial            bool
	lexicon            lexiconFlag
}

func (f *modelBiasFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.questions, "questions", "", "the probe or question `FILE` that a model answered")
	flags.StringArrayVar(&f.answers, "answers", nil, "the model's answer `FILE`; repeat it for the shards of one run")
	flags.BoolVar(&f.partial, "partial", false, "diagnose what is there, in spite of missing, failed or malformed answers")
	flags.StringVar(&f.weights, "weights", "", "write sampling weights that flatten the bias to a `FILE`: .csv, .jsonl, .parquet or .json")
	f.lexicon.register(flags)
}

// biasDocument is a dataset's bias, with whatever else was asked for.
type biasDocument struct {
	*bias.Result
	Diagnosis *diagnose.Result  `json:"diagnosis,omitempty"`
	Sampling  *diagnose.Weights `json:"sampling,omitempty"`
}

func (b *biasDocument) save(path string) error {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return fileio.WriteRecords(path, []*biasDocument{b})
	}
	rows := b.Rows()
	if b.Diagnosis != nil {
		rows = append(rows, b.Diagnosis.Rows()...)
	}
	return fileio.WriteRecords(path, rows)
}

// tables shows a diagnosis in place of the dataset's own tables, which would bury it.
func (b *biasDocument) tables(top int) []table.Table {
	tables := b.Tables(top)
	if b.Diagnosis != nil {
		tables = b.Diagnosis.Tables(top)
	}
	if b.Sampling != nil {
		tables = append(tables, b.Sampling.Table())
	}
	return tables
}

// extendBias adds the diagnosis and the weights, where the flags ask for them.
func (a *app) extendBias(b *biasDocument, f *biasFlags, d *scene.Dataset) error {
	if f.model.questions == "" && f.model.weights == "" {
		return nil
	}
	lexicon, err := f.model.lexicon.load()
	if err != nil {
		return err
	}
	if f.model.questions != "" {
		if b.Diagnosis, err = a.diagnose(f, d, lexicon); err != nil {
			return err
		}
		a.warn(b.Diagnosis.Warnings...)
	}
	if f.model.weights == "" {
		return nil
	}
	weighted := *d
	if f.scenes.Split != "" { // the user chose these scenes, whichever are for training
		weighted.Splits = nil
	}
	if b.Sampling, err = diagnose.Flatten(&weighted, lexicon); err != nil {
		return err
	}
	if f.scenes.Split != "" {
		b.Sampling.Split = b.Split
	}
	if err := b.Sampling.Save(f.model.weights); err != nil {
		return err
	}
	fmt.Fprintln(a.stderr, "Wrote", f.model.weights)
	return nil
}

func (a *app) diagnose(f *biasFlags, d *scene.Dataset, lexicon *scene.Lexicon) (*diagnose.Result, error) {
	var err error
	if f.scenes.Split != "" { // the priors and the scenes asked about are seldom of one split
		all := f.scenes.Options
		all.Split, all.Warn = "", func(string) {}
		if d, err = dataset.Load(f.scenes.paths, all); err != nil {
			return nil, err
		}
	}
	q, err := benchmark.ReadQuestions(f.model.questions)
	if err != nil {
		return nil, err
	}
	a.warn(q.Warnings...)
	scored, err := q.Score(score.Options{Partial: f.model.partial, Lexicon: lexicon, Scenes: d}, f.model.answers...)
	if err != nil {
		return nil, err
	}
	o := diagnose.Options{Lexicon: lexicon, TopK: f.topK}
	if o.Training, err = benchmark.ReadTraining(f.qa, nil); err != nil {
		return nil, err
	}
	result, err := diagnose.Run(scored.Items(), d, o)
	if errors.Is(err, diagnose.ErrNothing) {
		return nil, fmt.Errorf("%s: %w; ask the questions of probe describe or probe exist", f.model.questions, err)
	} else if err != nil {
		return nil, err
	}
	if c := scored.Counts; c.Answered < c.Expected {
		result.Warnings = append(result.Warnings, fmt.Sprintf("only %s of %s are answered", table.Count(c.Answered), table.Plural(c.Expected, "question")))
	}
	return result, nil
}
