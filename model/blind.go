package model

import (
	"context"

	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/record"
)

// Blind is the reference model that never sees the scene: its reply follows from the question alone.
//
// A question that it was trained on gets the answer that it had most often. Any other gets the
// answer favoured by the training questions of its type that share its words and word pairs. With
// no such question it gives one fixed guess for each type. That of [OpenOptions.Strongest] is harder to beat.
type Blind struct {
	training string // see [trainedOn]
	guesser  *guess.Plain
	forms    guess.Fitter
}

// NewBlind returns a blind model that has learnt from the questions with known answers, if any.
func NewBlind(train []record.Probe) *Blind {
	return &Blind{training: trainedOn(train), guesser: guess.NewPlain(train)}
}

// For returns the same model, told which form of answer each of the probes asks for. Where its guess
// is in another, as a word is for a length, it gives one fixed guess in the right form.
func (b *Blind) For(probes []record.Probe) *Blind {
	told := *b
	told.forms = guess.NewFitter(probes)
	return &told
}

// trainedOn returns the part of a model's name that tells its training questions from others.
func trainedOn(train []record.Probe) string {
	if len(train) == 0 {
		return ""
	}
	return " train=" + record.Hash(train)
}

// Name implements [Model]. It holds the hash of the training questions.
func (b *Blind) Name() string { return "blind" + b.training }

// Ask implements [Model].
func (b *Blind) Ask(_ context.Context, requests []Request) ([]record.Answer, error) {
	return answerEach(requests, b.answer)
}

func (b *Blind) answer(r *Request) string {
	return guess.Reply(b.forms.Fit(r.ID, b.Guess(r.Question, r.Choices)), r.Choices)
}

// Guess returns the likeliest answer to a question, or the text of the likeliest of its choices,
// whatever their order.
func (b *Blind) Guess(question string, choices []string) string {
	if b.guesser == nil {
		return guess.NewPlain(nil).Guess(question, choices)
	}
	return b.guesser.Guess(question, choices)
}
