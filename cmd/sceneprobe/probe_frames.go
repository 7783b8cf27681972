package main

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

func (p *prober) frameOptions() probes.FrameOptions {
	return probes.FrameOptions{Dirs: p.frames.dirs, Max: p.frames.max, Scans: p.scenes.paths, Frame: p.scenes.Frame, Warn: p.warning}
}

// dropUnseen leaves out what the frames of --frames cannot answer, if it is given.
func (p *prober) dropUnseen(set *probes.Set) error {
	if len(p.frames.dirs) == 0 {
		if slices.ContainsFunc(set.Probes, func(q record.Probe) bool { return len(q.Frames) > 0 }) {
			return nil // --max-frames may have counted those of a generated walk
		}
		return p.frames.check()
	}
	d, lexicon, err := p.world()
	if err != nil {
		return err
	}
	return set.DropUnseen(d, p.frameOptions(), lexicon)
}
