package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
)

// paperTable scores each question file's models, and prints them all as one table.
func (s *scoring) paperTable(args []string, judge *judgeFlags, printing *printFlags) error {
	sets, err := s.readHeadedSets(args)
	if err == nil {
		err = s.load()
	}
	if err != nil {
		return err
	}
	closeJudge, err := s.seatJudge(judge, toJudge(sets)...)
	if err != nil {
		return err
	}
	defer closeJudge()
	benchmarks := make([]summary.Benchmark, len(sets))
	for i, set := range sets {
		c, err := set.Questions.Standings(s.options, set.Models...)
		if err != nil {
			return fmt.Errorf("%s: %w", set.Name, err)
		}
		warnings := withFlags(c.Warnings)
		if !slices.Contains(printing.view.Metrics, "meteor") {
			warnings = withoutMeteorAdvice(warnings)
		}
		for _, w := range warnings {
			s.warning(set.Name + ": " + w)
		}
		benchmarks[i] = summary.Benchmark{Name: set.Name, Comparison: c}
	}
	paper, err := summary.Paper(benchmarks, printing.view)
	switch format := table.Format(printing.format.value); {
	case err != nil:
		return usageError{err}
	case printing.asJSON || format == "json":
		return s.printJSON(map[string]any{"v": record.Version, "benchmarks": benchmarks})
	case format == table.CSV:
		return format.Print(s.stdout, summary.FlatPaper(benchmarks, printing.view))
	default:
		return format.PrintPaper(s.stdout, paper)
	}
}

// readHeadedSets reads each question file with its models. It may follow NAME= as they do, and a suite goes by its own name.
func (s *scoring) readHeadedSets(args []string) ([]benchmark.Set, error) {
	args, headings := slices.Clone(args), map[string]string{}
	for i, arg := range args {
		m := parseModel(arg)
		file := m.Runs[0][0]
		if m.Name != "" && arg == m.Name+"="+file && (i == 0 && !s.startsWithLog(arg) || s.columns.HoldsQuestions(file)) {
			args[i], headings[file] = file, m.Name
		}
	}
	groups := s.group(args)
	for _, group := range groups {
		if len(group) == 1 && !s.startsWithLog(group[0]) {
			return nil, usagef("no answer file follows the questions %s; name its models next", group[0])
		}
	}
	sets, err := s.readGroups(groups)
	for i, set := range sets {
		sets[i].Name = cmp.Or(headings[groups[i][0]], set.Questions.Suite(), set.Name)
	}
	return sets, err
}
