package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/probes"
)

// llmFlags are --llm and the flags that say how to reach that model, for the kinds that can use one.
type llmFlags struct {
	modelFlags
	spec string
}

func (f *llmFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.spec, "llm", "", "have the language model `SPEC` write the text: exec:COMMAND or openai:NAME")
	f.modelFlags.register(cmd)
}

// withLLM opens the model of --llm for build. Its replies are kept beside the output, so that none is paid for twice.
func (p *prober) withLLM(f *llmFlags, build func(probes.LanguageModel) (probes.Set, error)) (probes.Set, error) {
	if spec, _ := model.ParseSpec(f.spec); spec.IsReference() {
		return probes.Set{}, usagef("--llm %s is no language model; give exec:COMMAND or openai:NAME", f.spec)
	}
	m, closeModel, err := p.openModel(f.spec, &f.modelFlags)
	if err != nil {
		return probes.Set{}, err
	}
	defer closeModel()
	fileio.Unrepeatable()
	return build(model.Completer{Model: m, Replies: p.output + ".replies", Concurrency: f.calls(f.spec), Progress: p.promptProgress()})
}

// promptProgress returns a completer's Progress, which speaks every ten seconds at most.
func (a *app) promptProgress() func(done, total int) {
	shown := time.Now()
	return func(done, total int) {
		if time.Since(shown) > 10*time.Second {
			fmt.Fprintf(a.stderr, "asked %s of %s\n", table.Count(done), table.Plural(total, "prompt"))
			shown = time.Now()
		}
	}
}
