package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) measureCommand() *cobra.Command {
	var o probes.MeasureOptions
	cmd := p.kind(&cobra.Command{
		Use:   "measure",
		Short: "Lengths, heights and distances, in pairs that no one number fits",
		Long: `Ask for an object's length, width or height, or for the distance between two objects.
Each question goes to two rooms of one type, where one truth is over three times the other.`,
		Example: "  sceneprobe probe measure --scenes scenes.parquet --split val -o measure.jsonl",
	}, func() (probes.Set, error) {
		d, lexicon, err := p.onlyWorld("measure", o.Validate())
		if err != nil {
			return probes.Set{}, err
		}
		o.Seed, o.Lexicon = p.seed, lexicon
		return probes.Measure(d, o)
	})
	cmd.Flags().IntVar(&o.Pairs, "pairs", 0, "make at most `N` pairs, spread evenly over sizes and distances (default: all)")
	return cmd
}
