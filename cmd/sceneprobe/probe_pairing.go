package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/scene"
)

// paired completes the command of a kind that has --pairing.
func (p *prober) paired(cmd *cobra.Command, paper func() (probes.Set, error),
	verified func(*scene.Dataset, *scene.Lexicon) (probes.Set, error),
) *cobra.Command {
	chosen := choice{what: "pairing", value: "paper", known: []string{"paper", "verified"}}
	cmd.Flags().Var(&chosen, "pairing", "`HOW` to pair: paper, or verified (needs --scenes: both answers are known and differ)")
	return p.kind(cmd, func() (probes.Set, error) {
		if chosen.value == "paper" {
			return paper()
		}
		d, lexicon, err := p.world()
		if err != nil {
			return probes.Set{}, err
		}
		return verified(d, lexicon)
	})
}
