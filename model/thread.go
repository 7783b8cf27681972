package model

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
)

// A thread is what must be asked in order: the turns of a dialogue, or a single probe.
type thread struct {
	turns   []*record.Probe // still to ask
	history []Exchange
}

func threadsOf(probes []*record.Probe) []*thread {
	threads, dialogues := make([]*thread, 0, len(probes)), map[string]*thread{}
	for _, p := range probes {
		if t := dialogues[groupOf(p)]; t != nil && p.Turn > 0 {
			t.turns = append(t.turns, p)
			continue
		}
		t := &thread{turns: []*record.Probe{p}}
		threads = append(threads, t)
		if p.Turn > 0 {
			dialogues[groupOf(p)] = t
		}
	}
	for _, t := range dialogues {
		slices.SortStableFunc(t.turns, func(a, b *record.Probe) int { return cmp.Compare(a.Turn, b.Turn) })
	}
	return threads
}

// resume passes the leading turns that have an answer, by probe id, and returns their number.
func (t *thread) resume(answers map[string]string) (passed int) {
	for len(t.turns) > 0 {
		answer, ok := answers[t.turns[0].ID]
		if !ok {
			break
		}
		t.advance(record.Answer{Answer: answer})
		passed++
	}
	return passed
}

// advance takes the answer to the next turn, and returns what to record. A failure fails the later
// turns too, since they would be asked with a gap in their history.
func (t *thread) advance(a record.Answer) []record.Answer {
	asked, answers := t.turns[0], []record.Answer{a}
	t.turns = t.turns[1:]
	if a.Error != "" {
		for _, p := range t.turns {
			answers = append(answers, record.Answer{ID: p.ID, Error: "not asked, since an earlier turn failed: " + asked.ID})
		}
		t.turns = nil
	}
	if len(t.turns) > 0 {
		t.history = append(t.history, Exchange{asked.Question, a.Answer})
	}
	return answers
}
