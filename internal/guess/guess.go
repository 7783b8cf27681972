// Package guess answers probes without looking, to show what a score is worth.
//
// The blind guesser sees a probe's words alone. The context guesser is also told the room's type and its
// classes, except those that the question names. Both count which answers go with which cues in other rooms,
// turn the counts into a few features of each candidate answer, and learn how far to trust each feature.
// Neither ever learns from the room that it is asked about, and both are deterministic.
package guess

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Blind returns a guess for each probe from its words alone. A guess among choices is an option's text.
// It learns from train. If that is empty, it is the better of [Learner] and [Constant].
func Blind(probes, train []record.Probe) []string {
	if len(train) > 0 {
		return run(probes, train, nil)
	}
	_, constant := Constant(probes)
	return Best(probes, constant, Learner(probes))
}

// Learner guesses each probe from its words, and from the answers of the probes of other rooms. Where answers
// are balanced it can fall below chance, since holding a room out tips the rest against that room.
func Learner(probes []record.Probe) []string { return run(probes, nil, nil) }

// Context is [Blind] for a guesser that also knows each room's type and which classes it holds. It is never
// told of a class that the question names, nor how many objects there are, where they lie or how they look.
// For existence questions it also learns from the scenes of all other rooms. A nil lexicon is the default.
//
// Where one question is asked of several scenes of a room, it knows only what they share. So both sides of an
// edited pair get one guess. For a scene that is missing it knows what the room's scans share, and else nothing.
func Context(probes, train []record.Probe, scenes *scene.Dataset, lexicon *scene.Lexicon) []string {
	if lexicon == nil {
		lexicon = scene.DefaultLexicon()
	}
	if scenes == nil {
		return Blind(probes, train)
	}
	return run(probes, train, newRooms(scenes, lexicon))
}

// Answers returns the guesses as a model's replies to the probes.
func Answers(probes []record.Probe, guesses []string) []record.Answer {
	answers := make([]record.Answer, len(probes))
	for i := range probes {
		answers[i] = record.Answer{ID: probes[i].ID, Answer: Reply(guesses[i], probes[i].Choices)}
	}
	return answers
}

// Reply names an option by its letter, since an option's text may be another's letter. Other answers stay.
func Reply(answer string, choices []string) string {
	if i := slices.Index(choices, answer); i >= 0 {
		return string(rune('A' + i))
	}
	return answer
}

func run(probes, train []record.Probe, known *rooms) []string {
	t := newTally()
	asked := t.read(probes, known)
	taught := asked
	if len(train) > 0 {
		taught = t.read(train, known)
	}
	taught = slices.DeleteFunc(slices.Clone(taught), func(q *query) bool { return len(q.truths) == 0 })
	t.learn(taught)
	lessons := sample(taught)
	if len(train) > 0 {
		t.propose(lessons, known)
	}
	t.propose(asked, known)

	r := newRanker(lessons)
	guesses := make([]string, len(asked))
	for i, q := range asked {
		guesses[i] = r.best(q)
	}
	return guesses
}
