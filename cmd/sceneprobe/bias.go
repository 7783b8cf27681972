package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

type biasFlags struct {
	scenes                   sceneFlags
	model                    modelBiasFlags
	qa                       []string
	vocabulary, unit, output string
	top, topK                int
	asJSON                   bool
}

func (a *app) biasCommand() *cobra.Command {
	var f biasFlags
	cmd := &cobra.Command{
		Use:   "bias --scenes S [--qa FILE...] [--questions Q --answers A] [--weights FILE]",
		Short: "Measure what a model could guess from a dataset without looking",
		Long: `Measure what a model could guess from a dataset without looking.

For each class: its frequency. For each pair: P(B|A), and lift, which is P(B|A) / P(B).
With scenes of several datasets: the frequencies in each, side by side.
With --qa: the share of each question type, and for each class the share of the answers
on its color, shape or size that their K most common values take.

With --questions and --answers: whether a model's hallucinations follow frequency or
co-occurrence, from descriptions or yes-or-no answers, and whether its ROUGE-L follows
the Top-K ratio of the training questions in --qa.
With --weights: a sampling weight for each training scene, to flatten the bias.`,
		Example: `  sceneprobe bias --scenes scenes.parquet
  sceneprobe bias --scenes scenes.parquet --vocabulary nyu40 --unit room --split val
  sceneprobe bias --scenes scenes.parquet --qa ScanQA_v1.0_train.json ScanQA_v1.0_val.json -o bias.csv
  sceneprobe bias --scenes scenes.parquet --questions exist.jsonl --answers answers.jsonl
  sceneprobe bias --scenes scenes.parquet --weights weights.json`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(f.qa) > 0 {
				return nil // further question files
			}
			return arguments()(cmd, args)
		},
		RunE: func(_ *cobra.Command, args []string) error {
			f.qa = append(f.qa, args...)
			return a.bias(&f)
		},
	}
	f.scenes.register(cmd)
	f.model.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.qa, "qa", nil, "one or more question `FILE`s")
	flags.StringVar(&f.vocabulary, "vocabulary", "", "the classes to count, by `NAME`: raw, nyu40, or another of the label table (default: raw; nyu40 for arrays)")
	flags.StringVar(&f.unit, "unit", string(stats.PerScan), "the `UNIT` to count by: scan or room")
	flags.IntVar(&f.topK, "top-k", 3, "the `K` of the Top-K ratio")
	flags.IntVar(&f.top, "top", 15, "print `N` rows of each table; 0 prints all")
	flags.StringVarP(&f.output, "output", "o", "", "also write every row to a `FILE`: .csv, .jsonl, .parquet or .json")
	flags.BoolVar(&f.asJSON, "json", false, "print the whole result as JSON")
	require(cmd, "scenes")
	return cmd
}

func (a *app) bias(f *biasFlags) error {
	switch units := []string{string(stats.PerScan), string(stats.PerRoom)}; {
	case !slices.Contains(units, f.unit):
		return usageError{suggest.Unknown("unit", f.unit, units)}
	case f.topK < 1:
		return usagef("--top-k must be at least 1")
	case f.top < 0:
		return usagef("--top must be 0 or more")
	case (f.model.questions == "") != (len(f.model.answers) == 0):
		return usagef("--questions and --answers go together: the questions that a model was asked, and its answers")
	}
	d, err := a.loadScenes(&f.scenes)
	if err != nil {
		return err
	}
	measured, err := biasOf(d, f)
	if err != nil {
		return err
	}
	a.warn(measured.Warnings...)
	result := &diagnose.Study{Result: measured}
	if err := a.extendBias(result, f, d); err != nil {
		return err
	}
	if f.output != "" {
		if err := a.save(f.output, result.Save); err != nil {
			return err
		}
	}
	if f.asJSON {
		return a.printJSON(result)
	}
	return table.Print(a.stdout, result.Tables(f.top)...)
}

func biasOf(d *scene.Dataset, f *biasFlags) (*bias.Result, error) {
	vocabulary, known := f.vocabulary, d.Labels.Vocabularies()
	if lower := strings.ToLower(vocabulary); slices.Contains(known, lower) {
		vocabulary = lower
	} else if vocabulary != "" && d.Labels != nil && !slices.Contains(d.Vocabularies(), vocabulary) {
		return nil, usageError{suggest.Unknown("vocabulary", vocabulary, known)}
	}
	result, err := bias.Measure(d, vocabulary, stats.Unit(f.unit))
	if err != nil {
		return nil, err
	}
	lexicon, err := f.model.lexicon.load()
	if err == nil {
		err = result.AddDatasets(d, lexicon)
	}
	if err != nil {
		return nil, err
	}
	if f.scenes.Split != "" {
		result.Split = files.SplitName(f.scenes.Split)
	}
	if len(f.qa) == 0 {
		return result, nil
	}
	questions, err := benchmark.ReadTraining(f.qa, d.Splits[result.Split])
	if err != nil {
		return nil, err
	}
	result.AddQuestions(questions, d, f.topK)
	return result, nil
}

// save writes a file, and says so.
func (a *app) save(path string, write func(path string) error) error {
	err := write(path)
	if err == nil {
		fmt.Fprintln(a.stderr, "Wrote", path)
	}
	return err
}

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

// extendBias adds the diagnosis and the weights, where the flags ask for them.
func (a *app) extendBias(study *diagnose.Study, f *biasFlags, d *scene.Dataset) error {
	if f.model.questions == "" && f.model.weights == "" {
		return nil
	}
	lexicon, err := f.model.lexicon.load()
	if err == nil && f.model.questions != "" {
		err = a.diagnose(study, f, d, lexicon)
	}
	if err != nil || f.model.weights == "" {
		return err
	}
	if err := study.Weigh(d, lexicon); err != nil {
		return err
	}
	return a.save(f.model.weights, study.Sampling.Save)
}

func (a *app) diagnose(study *diagnose.Study, f *biasFlags, d *scene.Dataset, lexicon *scene.Lexicon) error {
	d, err := f.scenes.beyondSplit(d) // the priors and the scenes asked about are seldom of one split
	if err != nil {
		return err
	}
	asked, err := a.readQuestions(f.model.questions)
	if err != nil {
		return err
	}
	scored, err := (&benchmark.Questions{Probes: asked}).Score(score.Options{Partial: f.model.partial, Lexicon: lexicon, Scenes: d}, f.model.answers...)
	if err != nil {
		return err
	}
	o := diagnose.Options{Lexicon: lexicon, TopK: f.topK}
	if o.Training, err = benchmark.ReadTraining(f.qa, nil); err != nil {
		return err
	}
	if err := study.Trace(scored, d, o); errors.Is(err, diagnose.ErrNothing) {
		return fmt.Errorf("%s: %w; ask the questions of probe describe or probe exist", f.model.questions, err)
	} else if err != nil {
		return err
	}
	a.warn(withFlags(study.Diagnosis.Warnings)...)
	return nil
}
