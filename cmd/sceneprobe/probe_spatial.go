package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/generate/spatial"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

var spatialPairings = []string{"any", "matched"}

func (p *prober) spatialCommand() *cobra.Command {
	var o probes.SpatialOptions
	pairing := choice{what: "pairing", value: "any", known: spatialPairings}
	cmd := p.filmed(&cobra.Command{
		Use:   "spatial",
		Short: "Questions made from the scene graph, in pairs whose answers differ",
		Long: `Make questions from the scenes' geometry, in pairs that share no correct answer:
one question in two rooms, or opposite questions in one room. With --edited,
also one question before and after an object is removed, recolored, swapped or moved.
With --pairing matched, knowing the kind of room or what is in it is no help.`,
		Example: `  sceneprobe probe spatial --scenes scenes.parquet --split val -o spatial.jsonl
  sceneprobe probe spatial --scenes scenes.parquet --split val --pairing matched -o matched.jsonl
  sceneprobe probe spatial --scenes scenes.parquet --pairs 500 --types direction,distance -o few.jsonl
  sceneprobe probe spatial --scenes scenes.parquet --types usage -o usage.jsonl
  sceneprobe probe spatial --scenes scenes.parquet --split val --edited edited -o spatial.jsonl`,
	}, &o.Dir, func() (probes.Set, error) {
		o.Matched = pairing.value == "matched"
		return p.spatial(o)
	})
	cmd.Flags().Var(&pairing, "pairing", "`HOW` to pair rooms: any, or matched (of one type, with much the same classes)")
	cmd.Flags().IntVar(&o.Pairs, "pairs", 0, "make at most `N` pairs, spread evenly over the types (default: all that keep the types in proportion)")
	cmd.Flags().StringSliceVar(&o.Types, "types", nil, "make only this `LIST` of types: "+strings.Join(spatial.Types(), ", ")+" (default: all but usage)")
	cmd.Flags().StringVar(&o.Dir, "edited", "", "also make minimal pairs, and write their edited scenes to `DIR`")
	return cmd
}

func (p *prober) spatial(o probes.SpatialOptions) (probes.Set, error) {
	d, lexicon, err := p.onlyWorld("spatial", o.Validate())
	if err != nil {
		return probes.Set{}, err
	}
	o.Seed, o.Lexicon = p.seed, lexicon
	if o.Matched && !slices.ContainsFunc(d.Scenes, func(s scene.Scene) bool { return s.Type != "" }) {
		p.warn("no scene states its type of room, so rooms are matched by their classes alone")
	}
	if o.Dir != "" {
		if o.Locate, err = p.scanFolders(&p.scenes); err != nil {
			return probes.Set{}, err
		}
	}
	set, err := probes.Spatial(d, o)
	if err != nil {
		return set, err
	}
	if o.Dir != "" && !slices.ContainsFunc(set.Probes, func(q record.Probe) bool { return q.Tags[record.PairTag] == record.EditPair }) {
		p.warn("no minimal pair could be made, so nothing was written to " + o.Dir + "; each needs its reverse in another room, so give more scenes or a larger --pairs")
	}
	if made := len(set.Probes) / 2; made > 0 && made < o.Pairs*9/10 {
		p.warn(fmt.Sprintf("the scenes give only %s of the %d asked for", table.Plural(made, "balanced pair"), o.Pairs))
	}
	return set, nil
}
