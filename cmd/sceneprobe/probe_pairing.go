package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/scene"
)

// pairing is the value of --pairing: how the two sides of a pair are chosen.
type pairing string

const (
	paperPairing    pairing = "paper"
	verifiedPairing pairing = "verified"
)

func (p *pairing) String() string { return string(*p) }
func (p *pairing) Type() string   { return "pairing" }

func (p *pairing) Set(name string) error {
	if *p = pairing(name); *p != paperPairing && *p != verifiedPairing {
		return suggest.Unknown("pairing", name, []string{string(paperPairing), string(verifiedPairing)})
	}
	return nil
}

// paired completes the command of a kind that has --pairing.
func (p *prober) paired(cmd *cobra.Command, paper func() (probes.Set, error),
	verified func(*scene.Dataset, *scene.Lexicon) (probes.Set, error),
) *cobra.Command {
	chosen := paperPairing
	cmd.Flags().Var(&chosen, "pairing", "`HOW` to pair: paper, or verified (needs --scenes: both answers are known and differ)")
	return p.kind(cmd, func() (probes.Set, error) {
		if chosen == paperPairing {
			return paper()
		}
		d, err := p.dataset()
		if err != nil {
			return probes.Set{}, err
		}
		lexicon, err := p.lexicon.load()
		if err != nil {
			return probes.Set{}, err
		}
		return verified(d, lexicon)
	})
}
