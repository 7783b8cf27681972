package main

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
)

// paperTable scores each question file's models, and prints them all as one table.
func (s *scoring) paperTable(args []string, judge *judgeFlags, printing *printFlags) error {
	sets, err := s.readSets(args)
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
		for _, w := range printing.relevant(withFlags(c.Warnings)) {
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
