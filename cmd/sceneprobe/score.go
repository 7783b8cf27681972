package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
)

func (a *app) scoreCommand() *cobra.Command {
	s := &scoring{app: a}
	var printing printFlags
	var judge judgeFlags
	var items string
	cmd := &cobra.Command{
		Use:   "score QUESTIONS ANSWERS...",
		Short: "Compute every metric that fits, with room-level intervals",
		Long: `Compute every metric that fits, with 95% intervals that treat the room as the unit.

QUESTIONS is a probe file or a public question file. Several answer files are shards
of one run. Formats are told from content. Values are times 100, as papers print them.`,
		Example: `  sceneprobe score random.jsonl answers.jsonl
  sceneprobe score ScanQA_v1.0_val.json results.json --protocol leo --format latex`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && benchmark.SelfContained(args...) {
				return nil
			}
			return arguments("QUESTIONS", "ANSWERS...")(cmd, args)
		},
		RunE: func(_ *cobra.Command, args []string) error {
			questions, answers := args[:1], args[1:]
			if benchmark.SelfContained(args...) {
				questions, answers = args, args
			}
			q, err := s.open(questions...)
			if err != nil {
				return err
			}
			closeJudge, err := a.seatJudge(&judge, q)
			if err != nil {
				return err
			}
			defer closeJudge()
			result, err := q.Score(s.options, answers...)
			if err != nil {
				return err
			}
			a.warn(printing.relevant(withFlags(result.Warnings))...)
			if items != "" {
				if err := result.WriteItems(items); err != nil {
					return err
				}
			}
			return printResult(a, &printing, result, summary.Score, summary.FlatScore)
		},
	}
	s.register(cmd)
	printing.register(cmd)
	judge.register(cmd)
	cmd.Flags().StringSliceVar(&printing.view.By, "by", nil, "print the breakdowns by these `TAGS`, or none (default: each tag with few values)")
	cmd.Flags().StringVar(&items, "items", "", "write a row for each item to this `FILE` (.jsonl, .csv or .parquet)")
	return cmd
}
