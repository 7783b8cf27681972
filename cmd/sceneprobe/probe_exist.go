package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) existCommand() *cobra.Command {
	var o probes.ExistOptions
	var evidence evidenceFlag
	cmd := &cobra.Command{
		Use:   "exist",
		Short: "Whether a class is in the scene, with as many yes as no for each question",
		Long: `Ask whether classes are in each scene. Every no is verified in all scans of the room,
even those outside --split, and is matched by a yes to the same question in another room.
With --sampler matched, the two rooms are so alike that context does not tell which is which.
With --edited, they are one room, with and without the object.`,
		Example: `  sceneprobe probe exist --scenes scenes.parquet --split val --sampler adversarial -o exist.jsonl
  sceneprobe probe exist --scenes scenes.parquet --split val --sampler matched --evidence ScanQA_v1.0_val.json -o matched.jsonl
  sceneprobe probe exist --scenes scenes.parquet --split val --edited edited -o edited.jsonl
  sceneprobe probe exist --scenes scans --edited edited --frames posed_images -o filmed.jsonl`,
	}
	p.filmed(cmd, &o.Dir, func() (probes.Set, error) {
		if !cmd.Flags().Changed("sampler") {
			o.Sampler = ""
		}
		return p.exist(o, evidence)
	})
	cmd.Flags().StringVar((*string)(&o.Sampler), "sampler", string(probes.RandomSampler), "which absent classes to ask about, by `NAME`: random, popular, adversarial or matched")
	cmd.Flags().StringVar(&o.Dir, "edited", "", "make pairs of one room with and without the object, and write their scenes to `DIR`")
	evidence.register(cmd)
	return cmd
}

func (p *prober) exist(o probes.ExistOptions, evidence evidenceFlag) (probes.Set, error) {
	d, lexicon, err := p.onlyWorld("exist", o.Validate())
	if err != nil {
		return probes.Set{}, err
	}
	if o.AllScans, o.Evidence, err = p.vetoes(evidence, d); err != nil {
		return probes.Set{}, err
	}
	if o.Dir != "" {
		if o.Locate, err = p.scanFolders(&p.scenes); err != nil {
			return probes.Set{}, err
		}
	}
	o.Seed, o.Lexicon = p.seed, lexicon
	return probes.Exist(d, o)
}
