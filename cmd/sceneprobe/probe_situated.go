package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) situatedCommand() *cobra.Command {
	var o probes.SituatedOptions
	cmd := p.kind(&cobra.Command{
		Use:   "situated",
		Short: "Where an object is from a standpoint, at four headings",
		Long: `Tell a standpoint in words, and ask on which side an object is at four headings.
The four answers differ, and the same words are put to another room with other answers.
With --qa, the standpoints and their words are those of SQA3D's questions.`,
		Example: `  sceneprobe probe situated --scenes scenes.parquet --split val -o situated.jsonl
  sceneprobe probe situated --scenes scenes.parquet --qa v1_balanced_questions_test_scannetv2.json -o turned.jsonl`,
	}, func() (probes.Set, error) {
		if err := o.Validate(); err != nil {
			return probes.Set{}, usageError{err}
		}
		d, lexicon, err := p.world()
		if err == nil && len(p.qa) > 0 {
			o.Questions, err = p.allQuestions()
		}
		if err != nil {
			return probes.Set{}, err
		}
		o.Seed, o.Lexicon = p.seed, lexicon
		return probes.Situated(d, o)
	})
	cmd.Flags().IntVar(&o.Standpoints, "standpoints", 0, "ask from at most `N` standpoints, each at four headings (default: all that keep the answers balanced)")
	return cmd
}
