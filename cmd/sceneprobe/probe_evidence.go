package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// evidenceFlag is --evidence, for the kinds of probe that say that something is absent.
type evidenceFlag []string

func (f *evidenceFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar((*[]string)(f), "evidence", nil,
		"a `FILE` of questions or descriptions; what they name in a room is never called absent from it; may be repeated")
}

// vetoes returns what can show that a class is in a room although a scene lacks it: every scan, where --split
// has left some out, and the text of --evidence.
func (p *prober) vetoes(paths evidenceFlag, d *scene.Dataset) (scans []scene.Scene, evidence []record.Probe, err error) {
	all, err := p.scenes.beyondSplit(d)
	if err != nil {
		return nil, nil, err
	}
	if all != d {
		scans = all.Scenes
	}
	evidence, err = p.readEvidence(paths, d)
	return scans, evidence, err
}

// readEvidence reads the files of --evidence, and warns if they say nothing of the scenes' rooms.
func (p *prober) readEvidence(paths evidenceFlag, d *scene.Dataset) (evidence []record.Probe, err error) {
	var questionFiles []string
	for _, path := range paths {
		captions, ok, err := formats.ReadCaptions(path)
		if err != nil {
			return nil, err
		}
		if evidence = append(evidence, captions...); !ok {
			questionFiles = append(questionFiles, path)
		}
	}
	if len(questionFiles) > 0 {
		questions, err := p.readQuestions(questionFiles...)
		if err != nil {
			return nil, err
		}
		evidence = append(evidence, questions...)
	}
	known := map[string]bool{}
	for i := range d.Scenes {
		known[d.Scenes[i].ID], known[d.Scenes[i].RoomID()] = true, true
	}
	if len(paths) > 0 && !slices.ContainsFunc(evidence, func(q record.Probe) bool { return known[q.SceneID] || known[q.RoomID()] }) {
		p.warn("--evidence changes nothing: no text in " + strings.Join(paths, ", ") + " is about a room of these scenes; is it of another split?")
	}
	return evidence, nil
}
