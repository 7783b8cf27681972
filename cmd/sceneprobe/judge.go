package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/model"
)

// judgeFlags are --judge and the flags that say how to reach that model.
type judgeFlags struct {
	modelFlags
	spec, marks string
}

func (f *judgeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.spec, "judge", "", "have the language model `SPEC` mark free text from 1 to 5: exec:COMMAND or openai:NAME")
	cmd.Flags().StringVar(&f.marks, "marks", "", "keep the judge's marks in this `FILE` (default: the answer file's name with .marks added)")
	f.modelFlags.register(cmd)
}

// seatJudge gives the questions the judge of --judge, if any, and returns a function to call when done with it.
func (a *app) seatJudge(f *judgeFlags, sets ...*benchmark.Questions) (func(), error) {
	if f.spec == "" {
		if f.marks != "" {
			return nil, usagef("--marks needs --judge, to say whose marks to use; a judge whose marks are all stored is not called")
		}
		return func() {}, nil
	}
	if spec, _ := model.ParseSpec(f.spec); spec.Kind != "exec" && spec.Kind != "openai" {
		return nil, usagef("--judge %s is no language model; give exec:COMMAND or openai:NAME", f.spec)
	}
	m, closeModel, err := a.openModel(f.spec, &f.modelFlags)
	if err != nil {
		return nil, err
	}
	fileio.Unrepeatable()
	judge := &benchmark.Judge{
		Completer: model.Completer{Model: m, Replies: f.marks, Concurrency: f.calls(f.spec), Progress: a.promptProgress()},
		Context:   interrupted,
	}
	for _, q := range sets {
		q.Judge = judge
	}
	return closeModel, nil
}
