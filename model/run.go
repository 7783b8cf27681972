package model

import (
	"context"
	"errors"
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
)

// Summary counts what a run did.
type Summary struct {
	Probes   int `json:"probes"`
	Resumed  int `json:"resumed"` // answered by an earlier run
	Answered int `json:"answered"`
	Failed   int `json:"failed"`
}

// Run asks a model every probe that has no answer yet in the file at path, and appends the answers
// as they arrive.
func Run(ctx context.Context, m Model, probes []record.Probe, path string) (s Summary, err error) {
	j, err := openJournal(path, record.Answer{Model: m.Name(), ProbesHash: record.Hash(probes)})
	if err != nil {
		return s, err
	}
	defer func() { err = errors.Join(err, j.file.Close()) }()
	var requests []Request
	for i := range probes {
		if !j.answered[probes[i].ID] {
			requests = append(requests, RequestFor(&probes[i]))
		}
	}
	s = Summary{Probes: len(probes), Resumed: len(probes) - len(requests)}
	for batch := range slices.Chunk(requests, 256) {
		answers, err := m.Ask(ctx, batch)
		if err == nil {
			err = j.append(answers)
		}
		if err != nil {
			return s, err
		}
		for _, a := range answers {
			if a.Error == "" {
				s.Answered++
			} else {
				s.Failed++
			}
		}
	}
	return s, nil
}
