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

	method  Method
	probed  bool     // the model has written its questions for the next turn
	related []string // those questions
}

// threadsOf sorts probes into threads. A dialogue's repeat is a thread of its own.
func threadsOf(probes []*record.Probe, o DialogueOptions) []*thread {
	type key struct {
		group  string
		repeat bool
	}
	threads, dialogues := make([]*thread, 0, len(probes)), map[key]*thread{}
	for _, p := range probes {
		k := key{groupOf(p), p.Role == record.Repeat}
		if t := dialogues[k]; t != nil && p.Turn > 0 && o.History == OwnReplies {
			t.turns = append(t.turns, p)
			continue
		}
		t := &thread{turns: []*record.Probe{p}}
		threads = append(threads, t)
		if p.Turn > 0 {
			dialogues[k], t.method = t, o.Method
		}
	}
	for _, t := range dialogues {
		slices.SortStableFunc(t.turns, func(a, b *record.Probe) int { return cmp.Compare(o.Order.place(a.Turn), o.Order.place(b.Turn)) })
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

// wantsQuestions reports whether the next request is for related questions, and not for an answer.
func (t *thread) wantsQuestions() bool { return t.method == QProbing && !t.probed }

// request completes what is shown of the next turn.
func (t *thread) request(shown Request) Request {
	shown.ID, shown.History = t.turns[0].ID, t.history
	if t.wantsQuestions() {
		return forQuestions(shown)
	}
	return withRelated(shown, t.related)
}

// advance takes the answer to the next turn, and returns what to record. A failure fails the later
// turns too, since they would be asked with a gap in their history.
func (t *thread) advance(a record.Answer) []record.Answer {
	asked := t.turns[0]
	a.ID, a.Related = asked.ID, t.related
	answers := []record.Answer{a}
	t.turns, t.probed, t.related = t.turns[1:], false, nil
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
