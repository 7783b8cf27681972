package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

// modelFlags choose a model.
type modelFlags struct {
	spec  string
	train []string
	seed  uint64
}

func (a *app) runCommand() *cobra.Command {
	var flags modelFlags
	var output string
	cmd := &cobra.Command{
		Use:   "run PROBES --model SPEC -o answers.jsonl",
		Short: "Ask a model the probes",
		Long: `Ask a model the probes, and append its answers to a file. The same command resumes.

Reference models:
  oracle    gives the known answer, else "unanswerable"
  blind     never sees the scene: it learns from --train, or has one guess for each question type
  noisy:P   is the oracle, but answers each group blind with probability P`,
		Example: "  sceneprobe run random.jsonl --model blind --train ScanQA_v1.0_train.json -o blind.jsonl",
		Args:    arguments("PROBES"),
		RunE: func(cmd *cobra.Command, args []string) error {
			probes, err := a.readQuestions(args[0])
			if err != nil {
				return err
			}
			m, err := a.openModel(&flags, probes)
			if err != nil {
				return err
			}
			s, err := model.Run(cmd.Context(), m, probes, output)
			if err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "Wrote %s: %s", output, table.Plural(s.Answered, "answer"))
			if s.Resumed > 0 {
				fmt.Fprintf(a.stdout, ", after %s from before", table.Count(s.Resumed))
			}
			fmt.Fprintln(a.stdout)
			return nil
		},
	}
	cmd.Flags().StringVar(&flags.spec, "model", "", "the model's `SPEC`: oracle, blind or noisy:P")
	cmd.Flags().StringArrayVar(&flags.train, "train", nil, "a question `FILE` that blind and noisy learn their guesses from; may be repeated")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "the seed of noisy's draws")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the answer `FILE` to append to")
	require(cmd, "model", "output")
	return cmd
}

func (a *app) openModel(f *modelFlags, probes []record.Probe) (model.Model, error) {
	train, err := a.readQuestions(f.train...)
	if err != nil {
		return nil, err
	}
	switch name, argument, _ := strings.Cut(f.spec, ":"); {
	case f.spec == "oracle":
		return model.Oracle(probes), nil
	case f.spec == "blind":
		return model.NewBlind(train), nil
	case name == "noisy":
		p, err := strconv.ParseFloat(argument, 64)
		if err != nil || !(0 <= p && p <= 1) {
			return nil, usagef("--model %s: P must be a probability from 0 to 1, as in noisy:0.3", f.spec)
		}
		return model.Noisy(probes, model.NewBlind(train), p, f.seed), nil
	}
	return nil, usageError{suggest.Unknown("model", f.spec, []string{"oracle", "blind", "noisy:P"})}
}
