package model

import (
	"context"
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
)

// oracle maps a probe's id to its right reply.
type oracle map[string]string

// Oracle returns the reference model that gives each of the probes its first known answer, and
// "unanswerable" where none is known.
func Oracle(probes []record.Probe) Model { return newOracle(probes) }

func newOracle(probes []record.Probe) oracle {
	o := make(oracle, len(probes))
	for _, p := range probes {
		if len(p.Answers) > 0 {
			o[p.ID] = guess.Reply(p.Answers[0], p.Choices)
		}
	}
	return o
}

func (o oracle) Name() string { return "oracle" }

func (o oracle) Ask(_ context.Context, requests []Request) ([]record.Answer, error) {
	return answerEach(requests, o.answer)
}

func (o oracle) answer(r *Request) string {
	if answer, known := o[r.ID]; known {
		return answer
	}
	return record.Unanswerable
}

type noisy struct {
	name    string
	oracle  oracle
	blind   *Blind
	guessed map[string]bool // by probe id
}

// Noisy returns the reference model that is the oracle, except that it answers each group of the
// probes blind with probability p. Its true rate of guessing is thus known. A nil blind is an untrained one.
func Noisy(probes []record.Probe, blind *Blind, p float64, seed uint64) Model {
	if blind == nil {
		blind = NewBlind(nil)
	}
	n := &noisy{fmt.Sprintf("noisy:%v%s seed=%d", p, blind.training, seed), newOracle(probes), blind.For(probes), map[string]bool{}}
	for i := range probes {
		n.guessed[probes[i].ID] = seeded.Rand(seed, "noisy", groupOf(&probes[i])).Float64() < p
	}
	return n
}

func (n *noisy) Name() string { return n.name }

func (n *noisy) Ask(_ context.Context, requests []Request) ([]record.Answer, error) {
	return answerEach(requests, func(r *Request) string {
		if n.guessed[r.ID] {
			return n.blind.answer(r)
		}
		return n.oracle.answer(r)
	})
}
