package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/scene"
)

func (p *prober) oppositeCommand() *cobra.Command {
	return p.paired(&cobra.Command{
		Use:   "opposite",
		Short: "Each spatial question beside its inverse, in the same scene",
		Example: `  sceneprobe probe opposite --qa ScanQA_v1.0_val.json -o opposite.jsonl
  sceneprobe probe opposite --pairing verified --qa ScanQA_v1.0_val.json --scenes scenes.parquet -o verified.jsonl`,
	}, p.fromQuestions(probes.Opposite), func(d *scene.Dataset, lexicon *scene.Lexicon) (probes.Set, error) {
		questions, err := p.allQuestions() // d holds only the scans of --split
		return probes.VerifiedOpposite(questions, d, probes.VerifiedOptions{Lexicon: lexicon}), err
	})
}
