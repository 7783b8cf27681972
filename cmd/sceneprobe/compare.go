package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
)

func (a *app) compareCommand() *cobra.Command {
	s := &scoring{app: a}
	var printing printFlags
	var judge judgeFlags
	cmd := &cobra.Command{
		Use:   "compare QUESTIONS A B...",
		Short: "Test the differences between models, paired by room",
		Long: `Score several models on the same questions, and test each against the first, paired by room.

A model is an answer file, optionally after NAME=. Join several runs of one model (seeds)
with commas: they stand as one, with their spread. Join the shards of one run with +.
Leave out QUESTIONS where A is a log that holds them, as lmms-eval's does.`,
		Example: `  sceneprobe compare ScanQA_v1.0_val.json base.jsonl ours.jsonl
  sceneprobe compare random.jsonl base=base.jsonl ours=seed1.jsonl,seed2.jsonl,seed3.jsonl --format latex`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 && s.startsWithLog(args[0]) {
				return nil
			}
			return arguments("QUESTIONS", "A", "B...")(cmd, args)
		},
		RunE: func(_ *cobra.Command, args []string) error {
			q, models, err := s.readSet(args, 2)
			if err == nil {
				err = s.open(q)
			}
			if err != nil {
				return err
			}
			closeJudge, err := a.seatJudge(&judge, q)
			if err != nil {
				return err
			}
			defer closeJudge()
			c, err := q.Compare(s.options, models...)
			if err != nil {
				return err
			}
			a.warn(printing.relevant(withFlags(c.Warnings))...)
			return printResult(a, &printing, c, summary.Compare, summary.FlatCompare)
		},
	}
	s.register(cmd)
	printing.register(cmd)
	judge.register(cmd)
	return cmd
}

// parseModel reads [NAME=]RUN[,RUN...], where a run is FILE[+FILE...]. It never splits the name of a file that exists.
func parseModel(arg string) (m benchmark.Model) {
	split := func(text, separator string) []string {
		if _, err := os.Stat(text); err == nil {
			return []string{text}
		}
		return strings.Split(text, separator)
	}
	if parts := split(arg, "="); len(parts) > 1 && !strings.ContainsAny(parts[0], `/\`) {
		m.Name, arg = parts[0], strings.Join(parts[1:], "=")
	}
	for _, run := range split(arg, ",") {
		m.Runs = append(m.Runs, split(run, "+"))
	}
	return m
}
