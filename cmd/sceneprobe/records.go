package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// recordsCommand spares the Python package a second reader of users' files, a second judge and a second layout of results.
func (a *app) recordsCommand() *cobra.Command {
	s := &scoring{app: a}
	var printing printFlags
	var suite string
	cmd := &cobra.Command{
		Use:   "records probes|ids|answers|rewards|result|evaluation|comparison FILE...",
		Short: "Read files for the Python package",
		Long: `Print probes, their ids or answers as clean JSON lines; the reward of each {"probe": ..., "reply": ...}
line; or the tables of a result or a comparison that was saved as JSON.`,
		Example: "  sceneprobe records probes ScanQA_v1.0_val.json",
		Hidden:  true,
		Args:    arguments("KIND", "FILE..."),
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch kind, paths := args[0], args[1:]; kind {
		case "probes", "ids":
			q, err := s.questions(paths...)
			if err != nil {
				return err
			}
			if kind == "ids" { // the scoring that follows gives the warnings
				return fileio.EncodeLines(a.stdout, lists.Map(q.Probes, func(p record.Probe) string { return p.ID }))
			}
			a.warn(q.Warnings...)
			return fileio.EncodeLines(a.stdout, q.Probes)
		case "answers":
			return a.printAnswers(paths)
		case "rewards":
			return a.printRewards(paths[0])
		case "result":
			return printSaved(a, &printing, paths[0], summary.Score, summary.FlatScore)
		case "evaluation":
			tabulate := func(r *score.Result, _ summary.View) ([]table.Table, error) { return summary.Evaluation(r, suite), nil }
			return printSaved(a, &printing, paths[0], tabulate, summary.FlatScore)
		case "comparison":
			return printSaved(a, &printing, paths[0], summary.Compare, summary.FlatCompare)
		}
		return usagef("%q is no kind of record", args[0])
	}
	s.register(cmd)
	printing.register(cmd)
	printing.format.known = append(printing.format.known, string(table.HTML))
	cmd.Flags().StringSliceVar(&printing.view.By, "by", nil, "print the breakdowns by these `TAGS`, or none")
	cmd.Flags().StringVar(&suite, "suite", "", "the `NAME` of the suite that an evaluation asked")
	return cmd
}

func (a *app) printAnswers(paths []string) error {
	for _, path := range paths {
		answers, err := record.ReadAnswers(path)
		if err != nil {
			return err
		}
		if err := fileio.EncodeLines(a.stdout, answers); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) printRewards(path string) error {
	var probes []record.Probe
	var replies []string
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for rows := json.NewDecoder(file); rows.More(); {
		var row struct {
			Probe record.Probe `json:"probe"`
			Reply string       `json:"reply"`
		}
		if err := rows.Decode(&row); err != nil {
			return fileio.Errorf(path, len(probes)+1, "%w", err)
		}
		probes, replies = append(probes, row.Probe), append(replies, row.Reply)
	}
	rewards, err := score.Rewards(probes, replies)
	if err != nil {
		return err
	}
	return fileio.EncodeLines(a.stdout, rewards)
}

func printSaved[R any](a *app, f *printFlags, path string, tabulate, flat tabulator[*R]) error {
	text, err := fileio.ReadText(path)
	if err != nil {
		return err
	}
	saved := new(R)
	if err := json.Unmarshal(text, saved); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return printResult(a, f, saved, tabulate, flat)
}
