package main

import (
	"errors"
	"os"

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
of one run. A log that holds its questions, as lmms-eval's does, is named alone.
Formats are told from content. Values are times 100, as papers print them.`,
		Example: `  sceneprobe score random.jsonl answers.jsonl
  sceneprobe score ScanQA_v1.0_val.json results.json --protocol leo --format latex`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && s.columns.SelfContained(args...) {
				return nil
			}
			err := arguments("QUESTIONS", "ANSWERS...")(cmd, args)
			if len(args) == 1 {
				return errors.Join(err, s.whyUnreadable(args[0]))
			}
			return err
		},
		RunE: func(_ *cobra.Command, args []string) error {
			q, answers, err := s.readRun(args)
			if err != nil {
				return err
			}
			closeJudge, err := s.open(q, &judge)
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

// readRun returns the questions and the answer files. Logs that hold their questions are both.
func (s *scoring) readRun(args []string) (q *benchmark.Questions, answers []string, err error) {
	if q, err = s.questions(args[0]); err != nil || len(args) == 1 {
		return q, args, err
	}
	if q.IsLog() && s.columns.SelfContained(args...) {
		q, err = s.questions(args...)
		return q, args, err
	}
	return q, args[1:], nil
}

// whyUnreadable returns what is wrong with a file that may be a damaged log. It leaves a pipe unread.
func (s *scoring) whyUnreadable(path string) (err error) {
	if info, missing := os.Stat(path); missing == nil && info.Mode().IsRegular() {
		_, err = s.columns.ReadQuestions(path)
	}
	return err
}
