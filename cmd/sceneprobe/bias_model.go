package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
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
	a.warn(study.Diagnosis.Warnings...)
	return nil
}
