package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) seenCommand() *cobra.Command {
	var o probes.SeenOptions
	var evidence evidenceFlag
	cmd := p.kind(&cobra.Command{
		Use:   "seen",
		Short: "One room and one question, with the object in the frames and out of them",
		Long: `Ask whether a class is in some real frames of a scan, or how many of it are.
One side of a pair shows it plainly and the other not at all, from near the same places.
Every frame is on the one side as often as on the other, so no frame gives an answer away.`,
		Example: "  sceneprobe probe seen --scenes scans --frames posed_images --max-frames 8 -o seen.jsonl",
	}, func() (probes.Set, error) {
		o.Frames = p.frameOptions()
		d, lexicon, err := p.onlyWorld("seen", o.Validate())
		if err != nil {
			return probes.Set{}, err
		}
		if o.AllScans, o.Evidence, err = p.vetoes(evidence, d); err != nil {
			return probes.Set{}, err
		}
		o.Seed, o.Lexicon = p.seed, lexicon
		return probes.Seen(d, o)
	})
	p.frames.register(cmd, fmt.Sprintf("give each side of a pair `N` frames (default %d)", probes.SeenFrames))
	cmd.Flags().IntVar(&o.PerScene, "per-scene", probes.SeenPerScene, "make at most `N` pairs from one scan")
	evidence.register(cmd)
	return cmd
}
