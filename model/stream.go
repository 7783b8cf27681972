package model

import (
	"cmp"
	"context"

	"github.com/sceneprobe/sceneprobe/record"
)

// stream hands over each answer of a batch, as it arrives where the model allows. It goes by the
// exact type, since a model that embeds a [Process] has an Ask of its own.
func stream(ctx context.Context, m Model, requests []Request, emit func(record.Answer) error) error {
	switch m := m.(type) {
	case *Process:
		return m.stream(ctx, requests, emit)
	case *peer:
		return m.stream(ctx, requests, emit)
	}
	answers, err := m.Ask(ctx, requests)
	for i, a := range answers[:min(len(answers), len(requests))] {
		a.ID = cmp.Or(a.ID, requests[i].ID)
		if err := emit(a); err != nil {
			return err
		}
	}
	return err
}

// collect is Ask for a model that streams.
func collect(ctx context.Context, m Model, requests []Request) (answers []record.Answer, err error) {
	byID := make(map[string]record.Answer, len(requests))
	err = stream(ctx, m, requests, func(a record.Answer) error {
		byID[a.ID] = a
		return nil
	})
	for i := range requests {
		a, answered := byID[requests[i].ID]
		if !answered {
			break
		}
		answers = append(answers, a)
	}
	return answers, err
}
