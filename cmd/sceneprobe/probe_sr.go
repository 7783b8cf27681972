package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) srCommand() *cobra.Command {
	var llm llmFlags
	cmd := p.kind(&cobra.Command{
		Use:     "sr",
		Short:   "Spatial questions, turned so that the answer is an object (ScanQA-SR)",
		Example: "  sceneprobe probe sr --qa ScanQA_v1.0_val.json -o sr.jsonl",
	}, func() (probes.Set, error) {
		if llm.spec == "" {
			return p.fromQuestions(probes.SR)()
		}
		questions, err := p.questions()
		if err != nil {
			return probes.Set{}, err
		}
		lexicon, err := p.lexicon.load()
		if err != nil {
			return probes.Set{}, err
		}
		return p.withLLM(&llm, func(m probes.LanguageModel) (probes.Set, error) {
			return probes.SRByModel(interrupted, questions, m, probes.SROptions{Lexicon: lexicon})
		})
	})
	llm.register(cmd)
	return cmd
}
