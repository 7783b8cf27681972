package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

func (a *app) compareCommand() *cobra.Command {
	s := &scoring{app: a}
	var printing printFlags
	cmd := &cobra.Command{
		Use:   "compare QUESTIONS A B...",
		Short: "Test the differences between models, paired by room",
		Long: `Score several models on the same questions, and test each against the first, paired by room.

A model is an answer file, optionally after NAME=. Join several runs of one model (seeds)
with commas: they stand as one, with their spread. Join the shards of one run with +.`,
		Example: `  sceneprobe compare ScanQA_v1.0_val.json base.jsonl ours.jsonl
  sceneprobe compare random.jsonl base=base.jsonl ours=seed1.jsonl,seed2.jsonl,seed3.jsonl --format latex`,
		Args: arguments("QUESTIONS", "A", "B..."),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := s.open(args[0]); err != nil {
				return err
			}
			c, err := s.compare(parseModels(args[1:]))
			if err != nil {
				return err
			}
			a.warn(printing.relevant(c.Warnings)...)
			return printResult(a, &printing, c, summary.Compare, summary.FlatCompare)
		},
	}
	s.register(cmd)
	printing.register(cmd)
	return cmd
}

// modelFiles is a model as the command line names it: [NAME=]RUN[,RUN...], where a run is FILE[+FILE...].
type modelFiles struct {
	name string
	runs [][]string
}

// parseModels never splits the name of a file that exists. A model is named after its file, or
// after its whole argument where two files share a name.
func parseModels(args []string) []modelFiles {
	split := func(text, separator string) []string {
		if _, err := os.Stat(text); err == nil {
			return []string{text}
		}
		return strings.Split(text, separator)
	}
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	models := make([]modelFiles, len(args))
	for i, arg := range args {
		m := &models[i]
		if parts := split(arg, "="); len(parts) > 1 && !strings.ContainsAny(parts[0], `/\`) {
			m.name, arg = parts[0], strings.Join(parts[1:], "=")
		}
		for _, run := range split(arg, ",") {
			m.runs = append(m.runs, split(run, "+"))
		}
		shared := slices.ContainsFunc(args, func(other string) bool { return other != arg && stem(other) == stem(arg) })
		if m.name == "" && shared {
			m.name = arg
		} else if m.name == "" {
			m.name = stem(m.runs[0][0])
		}
	}
	return models
}

func (s *scoring) compare(models []modelFiles) (*score.Comparison, error) {
	var contenders []score.Contender
	var warnings []string
	var items []record.Probe // the probes, or one for each description where a scene has several
	for _, m := range models {
		c := score.Contender{Name: m.name}
		for _, shards := range m.runs {
			answers, err := formats.ReadAnswers(s.probes, shards...)
			if err != nil {
				return nil, err
			}
			if len(answers.Malformed) > 0 && !s.options.Partial {
				return nil, fmt.Errorf("%w; mend the line, or compare what is there with --partial", answers.Malformed[0])
			}
			if answers.OtherSet != nil {
				return nil, answers.OtherSet
			}
			asked, replies := answers.Spread(s.probes)
			slices.SortFunc(asked[len(s.probes):], func(a, b record.Probe) int { return strings.Compare(a.ID, b.ID) })
			if items != nil && !slices.EqualFunc(items, asked, sameItem) {
				return nil, fmt.Errorf("%s: its descriptions do not pair with those of %s, in number or in the references that they repeat; score each alone, or use report",
					shards[0], models[0].runs[0][0])
			}
			items = asked
			c.Runs, warnings = append(c.Runs, replies), append(warnings, answers.Warnings...)
		}
		contenders = append(contenders, c)
	}
	c, err := score.Compare(items, contenders, s.options)
	if err != nil {
		return nil, withPartialHint(err)
	}
	c.Warnings = append(c.Warnings, warnings...)
	return c, nil
}

func sameItem(a, b record.Probe) bool { return a.ID == b.ID && slices.Equal(a.Answers, b.Answers) }
