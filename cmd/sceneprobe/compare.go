package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
)

func (a *app) compareCommand() *cobra.Command {
	s := &scoring{app: a}
	var printing printFlags
	var judge judgeFlags
	var paper bool
	cmd := &cobra.Command{
		Use:   "compare QUESTIONS A B...",
		Short: "Test the differences between models, paired by room",
		Long: `Score several models on the same questions, and test each against the first, paired by room.

A model is an answer file, optionally after NAME=. Join several runs of one model (seeds)
with commas: they stand as one, with their spread. Join the shards of one run with +.
Leave out QUESTIONS where A is a log that holds them, as lmms-eval's does. A folder that
evaluate wrote stands for its answers, and in first place for its questions too.

With --paper it prints a paper's table: a row for each model, and a column for each set or
benchmark, with the best in bold. Further question files may then follow, each with its models.`,
		Example: `  sceneprobe compare ScanQA_v1.0_val.json base.jsonl ours.jsonl
  sceneprobe compare random.jsonl base=base.jsonl ours=seed1.jsonl,seed2.jsonl,seed3.jsonl --format latex
  sceneprobe compare --paper --format latex base ours ScanQA=ScanQA_v1.0_val.json base=a.json ours=b.json`,
		Args: func(cmd *cobra.Command, args []string) error {
			if args = withProbes(args); paper && len(args) > 0 || len(args) == 2 && s.startsWithLog(args[0]) {
				return nil
			}
			return arguments("QUESTIONS", "A", "B...")(cmd, args)
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if args = withProbes(args); paper {
				return s.paperTable(args, &judge, &printing)
			}
			q, models, err := s.readSet(args, 2)
			if err != nil {
				return err
			}
			closeJudge, err := s.open(q, &judge)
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
	cmd.Flags().BoolVar(&paper, "paper", false, "print one table for a paper, of one question file or several")
	return cmd
}

// withProbes puts the probe file before arguments that start with a folder that evaluate wrote.
func withProbes(args []string) []string {
	if len(args) == 0 {
		return args
	}
	answers := parseModel(args[0]).Runs[0][0]
	probes := filepath.Join(filepath.Dir(answers), benchmark.ProbesFile)
	if _, err := os.Stat(probes); err != nil || filepath.Base(answers) != benchmark.AnswersFile || strings.Contains(args[0], benchmark.AnswersFile) {
		return args
	}
	return append([]string{probes}, args...)
}

// parseModel reads [NAME=]RUN[,RUN...], where a run is FILE[+FILE...] or a folder that evaluate wrote.
// It never splits the name of a file that exists.
func parseModel(arg string) (m benchmark.Model) {
	split := func(text, separator string) []string {
		if _, err := os.Stat(text); err == nil {
			return []string{text}
		}
		return strings.Split(text, separator)
	}
	if parts := split(arg, "="); len(parts) > 1 {
		files := strings.Join(parts[1:], "=")
		_, err := os.Stat(split(split(files, ",")[0], "+")[0])
		if err == nil || !strings.ContainsAny(parts[0], `/\`) { // "org/model=a.jsonl" has a name, and "out/lr=3/a.jsonl" none
			m.Name, arg = parts[0], files
		}
	}
	for _, run := range split(arg, ",") {
		answers := filepath.Join(run, benchmark.AnswersFile)
		if _, err := os.Stat(answers); err != nil || run == "" {
			m.Runs = append(m.Runs, split(run, "+"))
			continue
		}
		dir, _ := filepath.Abs(run) // fails only without a working folder, where Stat fails too
		m.Name, m.Runs = cmp.Or(m.Name, filepath.Base(dir)), append(m.Runs, []string{answers})
	}
	return m
}
