package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/layout"
	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// scoreFlags are the flags of every command that scores answers.
type scoreFlags struct {
	options score.Options
}

func (f *scoreFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.options.Partial, "partial", false, "score what is there, in spite of missing, failed or malformed answers")
	cmd.Flags().Float64Var(&f.options.Threshold, "threshold", score.DefaultThreshold, "two answers are the same above this ROUGE-L")
}

// scoreFiles reads the answer files of one run and scores them.
func (a *app) scoreFiles(f *scoreFlags, probes []record.Probe, paths ...string) (*score.Result, error) {
	if t := f.options.Threshold; !(t > 0 && t < 1) {
		return nil, usagef("--threshold %v: it must lie between 0 and 1", t)
	}
	answers, err := formats.ReadAnswers(probes, paths...)
	if err != nil {
		return nil, err
	}
	options := f.options
	options.Malformed = answers.Malformed
	result, err := score.Score(probes, answers.Answers, options)
	if err != nil {
		a.warn(answers.Warnings...)
		if e, ok := errors.AsType[*score.IncompleteError](err); ok && e.Counts.Answered > 0 {
			err = fmt.Errorf("%w\nComplete the run, or score what is there with --partial", err)
		}
		return nil, err
	}
	result.Warnings = append(result.Warnings, answers.Warnings...)
	return result, nil
}

func (a *app) scoreCommand() *cobra.Command {
	var flags scoreFlags
	var view layout.View
	var items string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "score QUESTIONS ANSWERS...",
		Short: "Compute every metric that fits, with room-level intervals",
		Long: `Compute every metric that fits, with 95% intervals that treat the room as the unit.

QUESTIONS is a probe file or a public question file. Several answer files are shards
of one run. Values are times 100, as papers print them.`,
		Example: "  sceneprobe score random.jsonl answers.jsonl\n  sceneprobe score ScanQA_v1.0_val.json llava3d.jsonl --partial --json",
		Args:    arguments("QUESTIONS", "ANSWERS..."),
		RunE: func(_ *cobra.Command, args []string) error {
			probes, err := a.readQuestions(args[0])
			if err != nil {
				return err
			}
			result, err := a.scoreFiles(&flags, probes, args[1:]...)
			if err != nil {
				return err
			}
			a.warn(result.Warnings...)
			if items != "" {
				if err := result.WriteItems(items); err != nil {
					return err
				}
			}
			if asJSON {
				return a.printJSON(result)
			}
			tables, err := layout.Score(result, view)
			if err != nil {
				return usageError{err}
			}
			return table.Print(a.stdout, tables...)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&view.Metrics, "metrics", nil, "print only these metric `KEYS`")
	cmd.Flags().StringSliceVar(&view.By, "by", nil, "print the breakdowns by these `TAGS`, or none (default: each tag with few values)")
	cmd.Flags().StringVar(&items, "items", "", "write a row for each item to this `FILE` (.jsonl, .csv or .parquet)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the whole result as JSON")
	return cmd
}
