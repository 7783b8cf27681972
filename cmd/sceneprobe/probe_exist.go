package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) existCommand() *cobra.Command {
	var o probes.ExistOptions
	cmd := p.kind(&cobra.Command{
		Use:   "exist",
		Short: "Whether a class is in the scene, with as many yes as no for each question",
		Long: `Ask whether classes are in each scene. Every no is verified in all scans of the room,
even those outside --split, and is matched by a yes to the same question in another room.`,
		Example: "  sceneprobe probe exist --scenes scenes.parquet --split val --sampler adversarial -o exist.jsonl",
	}, func() (probes.Set, error) { return p.exist(o) })
	cmd.Flags().StringVar((*string)(&o.Sampler), "sampler", string(probes.RandomSampler), "which absent classes to ask about, by `NAME`: random, popular or adversarial")
	return cmd
}

func (p *prober) exist(o probes.ExistOptions) (probes.Set, error) {
	d, lexicon, err := p.onlyWorld("exist", o.Validate())
	if err != nil {
		return probes.Set{}, err
	}
	all, err := p.scenes.beyondSplit(d)
	if err != nil {
		return probes.Set{}, err
	}
	if all != d {
		o.AllScans = all.Scenes
	}
	o.Seed, o.Lexicon = p.seed, lexicon
	return probes.Exist(d, o)
}
