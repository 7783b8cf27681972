package main

import (
	"fmt"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/edit/film"
	"github.com/sceneprobe/sceneprobe/probes"
)

// filmFlags say how edits become frames, besides --frames and --max-frames.
type filmFlags struct{ walk, paint bool }

func (f *filmFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.walk, "walk", false, "draw each edit as frames along a generated walk, for scans that have no --frames")
	cmd.Flags().BoolVar(&f.paint, "paint", false, "paint recolourings into the photographs of --frames, in place of drawing them")
	cmd.MarkFlagsMutuallyExclusive("walk", "paint")
}

// filmOptions returns nil if no frames are asked for.
func (a *app) filmOptions(f filmFlags, frames framesFlags) (*film.Options, error) {
	switch {
	case len(frames.dirs) == 0 && f.paint:
		return nil, usagef("--paint needs --frames")
	case len(frames.dirs) > 0 && f.walk:
		return nil, usagef("leave out --walk; with --frames, a scan that has none gets a walk anyway")
	case len(frames.dirs) == 0 && !f.walk:
		return nil, frames.check()
	}
	return &film.Options{Frames: frames.dirs, MaxFrames: frames.max, Paint: f.paint, Warn: a.warning}, nil
}

// filmed completes the command of a kind that can write edited scenes to a folder. If frames are asked for, the
// probes about those scenes get them.
func (p *prober) filmed(cmd *cobra.Command, dir *string, build func() (probes.Set, error)) *cobra.Command {
	var f filmFlags
	f.register(cmd)
	p.frames.register(cmd, fmt.Sprintf("show `N` frames of each side of an edit (default %d); of other probes, keep what N frames can answer (default %d)", film.ProbeFrames, dataset.DefaultShown))
	return p.kind(cmd, func() (set probes.Set, err error) {
		o, err := p.filmOptions(f, p.frames)
		if err != nil {
			return set, err
		}
		if set, err = build(); err != nil || o == nil {
			return set, err
		}
		if *dir == "" {
			if f.walk || f.paint {
				err = usagef("--walk and --paint need --edited")
			}
			return set, err
		}
		o.Frame = p.scenes.Frame
		filmed, skipped, err := film.Probes(set.Probes, *dir, p.scenes.paths, *o)
		if len(filmed) > 0 {
			fmt.Fprintf(p.stderr, "To show a model the edits, add --frames %s to run or export.\n", *dir)
		}
		return probes.Set{Probes: filmed, Skipped: lo.Assign(set.Skipped, skipped)}, err
	})
}
