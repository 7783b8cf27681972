package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/scene"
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
	if err := o.Validate(); err != nil {
		return probes.Set{}, usageError{err}
	}
	if len(p.qa) > 0 {
		return probes.Set{}, usagef("exist builds from --scenes alone; leave out --qa")
	}
	d, err := p.dataset()
	if err != nil {
		return probes.Set{}, err
	}
	if o.Lexicon, err = p.lexicon.load(); err != nil {
		return probes.Set{}, err
	}
	if o.AllScans, err = p.scenes.beyondSplit(); err != nil {
		return probes.Set{}, err
	}
	o.Seed = p.seed
	return probes.Exist(d, o)
}

// beyondSplit reads the scenes again without --split, for the other scans of its rooms.
// It returns none where there is no split.
func (f *sceneFlags) beyondSplit() ([]scene.Scene, error) {
	if f.Split == "" {
		return nil, nil
	}
	options := f.Options
	options.Split, options.Warn = "", func(string) {}
	d, err := dataset.Load(f.paths, options)
	if err != nil {
		return nil, err
	}
	return d.Scenes, nil
}
