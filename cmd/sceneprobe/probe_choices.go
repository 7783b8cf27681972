package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) choicesCommand() *cobra.Command {
	var o probes.ChoicesOptions
	cmd := &cobra.Command{
		Use:   "choices",
		Short: "Each multiple-choice question with its options in every order",
		Long: `Ask each multiple-choice question with its options in several orders. With --scenes, open
questions about a color, a count, a place or an object get wrong options from the scene graph.

The limits are 5,040 orders a question (7 options) and 1,000,000 probes.`,
		Example: `  sceneprobe probe choices --qa problems.json --max-choices 4 -o choices.jsonl
  sceneprobe probe choices --qa problems.json --split val --orders rotations -o rotations.jsonl
  sceneprobe probe choices --qa ScanQA_v1.0_val.json --scenes scenes.parquet -o choices.jsonl`,
	}
	flags := cmd.Flags()
	flags.StringVar((*string)(&o.Orders), "orders", string(probes.AllOrders), "`WHICH` orders to ask: all, rotations or sample")
	flags.IntVar(&o.Sample, "sample", 6, "ask `N` orders drawn at random, the source's included; implies --orders sample")
	flags.IntVar(&o.MaxChoices, "max-choices", 0, "leave out the questions with more than `K` options")
	flags.IntVar(&o.Choices, "choices", 4, "give an open question `K` options; needs --scenes")
	return p.kind(cmd, func() (probes.Set, error) {
		if flags.Changed("choices") && (len(p.scenes.paths) == 0 || o.Choices == 0) {
			return probes.Set{}, usagef("--choices K needs --scenes, and K of at least 2; to leave out long questions, use --max-choices")
		}
		if flags.Changed("sample") {
			if flags.Changed("orders") && o.Orders != probes.SampledOrders {
				return probes.Set{}, usagef("--sample goes with --orders sample, not %s", o.Orders)
			}
			if o.Sample == 0 {
				return probes.Set{}, usagef("--sample must be at least 2")
			}
			o.Orders = probes.SampledOrders
		}
		return p.choices(o)
	})
}

func (p *prober) choices(o probes.ChoicesOptions) (probes.Set, error) {
	if err := o.Validate(); err != nil {
		return probes.Set{}, usageError{err}
	}
	questions, err := p.anyQuestions()
	if err != nil {
		return probes.Set{}, err
	}
	if len(p.scenes.paths) > 0 {
		if o.Scenes, o.Lexicon, err = p.world(); err != nil {
			return probes.Set{}, err
		}
	}
	o.Seed = p.seed
	set, err := probes.Choices(questions, o)
	if errors.Is(err, probes.ErrTooManyOrders) {
		err = fmt.Errorf("%w; use --orders rotations, --orders sample or --max-choices", err)
	}
	return set, err
}
