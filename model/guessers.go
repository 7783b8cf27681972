package model

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/scoring/fingerprint"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A guesser is a reference model that settled its replies to a whole set at once.
type guesser struct {
	name    string
	replies map[string]string // by probe id
}

func newGuesser(name string, probes []record.Probe, guesses []string) *guesser {
	g := &guesser{name, make(map[string]string, len(probes))}
	for _, answer := range guess.Answers(probes, guesses) {
		g.replies[answer.ID] = answer.Answer
	}
	return g
}

func (g *guesser) Name() string { return g.name }

func (g *guesser) Ask(_ context.Context, requests []Request) ([]record.Answer, error) {
	for i := range requests {
		if _, known := g.replies[requests[i].ID]; !known {
			return nil, fmt.Errorf("the reference model %s was made for other probes, and has no guess for %q", g.name, requests[i].ID)
		}
	}
	return answerEach(requests, func(r *Request) string { return g.replies[r.ID] })
}

// strongestBlind returns the reference model that guesses the probes best from their words alone. It learns
// from train or, if that is empty, from the probes of other rooms. In that case it gives the best single
// answer throughout if that earns more, as it does on a balanced set.
func strongestBlind(probes, train []record.Probe) Model {
	return newGuesser("blind strongest"+trainedOn(train), probes, guess.Steady(probes, train))
}

// contextGuesser returns the reference model that knows each room's type and which classes it holds, but nothing of a
// class that the question names. It learns from train or, if that is empty, from the probes of other rooms, and
// for existence from the scenes of other rooms too. A nil lexicon is the default.
func contextGuesser(probes, train []record.Probe, scenes *scene.Dataset, lexicon *scene.Lexicon) (Model, error) {
	if scenes == nil || !slices.ContainsFunc(probes, func(p record.Probe) bool { return scenes.Scene(p.SceneID) != nil }) {
		return nil, errors.New("the reference model context needs the scenes that the probes ask about, and was given none of them")
	}
	name := "context" + trainedOn(train) + " scenes=" + fingerprint.Scenes(scenes.Scenes)
	if lexicon != nil && lexicon.Hash() != scene.DefaultLexicon().Hash() {
		name += " lexicon=" + lexicon.Hash()
	}
	return newGuesser(name, probes, guess.Context(probes, train, scenes, lexicon)), nil
}

// randomGuesser returns the reference model that draws an answer afresh for each of the probes: an option, yes or no,
// or else the answer to some question of the same type in train or, if that is empty, among the probes.
func randomGuesser(probes, train []record.Probe, seed uint64) Model {
	return newGuesser(fmt.Sprintf("random%s seed=%d", trainedOn(train), seed), probes, guess.Random(probes, train, seed))
}
