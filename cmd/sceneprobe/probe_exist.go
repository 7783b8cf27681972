package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/source"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/scene"
)

func (p *prober) existCommand() *cobra.Command {
	var sampler string
	cmd := p.kind(&cobra.Command{
		Use:   "exist",
		Short: "Whether a class is in the scene, with as many yes as no for each question",
		Long: `Ask whether classes are in each scene. Every no is verified in all scans of the room,
even those outside --split, and is matched by a yes to the same question in another room.`,
		Example: "  sceneprobe probe exist --scenes scenes.parquet --split val --sampler adversarial -o exist.jsonl",
	}, func() (probes.Set, error) {
		samplers := []string{string(probes.Random), string(probes.Popular), string(probes.Adversarial)}
		if !slices.Contains(samplers, sampler) {
			return probes.Set{}, usageError{suggest.Unknown("sampler", sampler, samplers)}
		}
		if len(p.qa) > 0 {
			return probes.Set{}, usagef("exist builds from --scenes alone; leave out --qa")
		}
		lexicon, err := p.lexicon.load()
		if err != nil {
			return probes.Set{}, err
		}
		d, err := p.dataset()
		if err != nil {
			return probes.Set{}, err
		}
		others, err := p.scenes.beyondSplit()
		if err != nil {
			return probes.Set{}, err
		}
		return probes.Exist(d.Scenes, probes.ExistOptions{
			Sampler: probes.Sampler(sampler), Seed: p.seed, Lexicon: lexicon, AllScans: others,
		}), nil
	})
	cmd.Flags().StringVar(&sampler, "sampler", string(probes.Random), "which absent classes to ask about, by `NAME`: random, popular or adversarial")
	return cmd
}

// beyondSplit reads the scenes again without --split, for the other scans of its rooms.
// It returns none where there is no split.
func (f *sceneFlags) beyondSplit() ([]scene.Scene, error) {
	if f.Split == "" {
		return nil, nil
	}
	options := f.Options
	options.Split, options.Warn = "", func(string) {}
	d, err := source.Load(f.paths, options)
	if err != nil {
		return nil, err
	}
	return d.Scenes, nil
}
