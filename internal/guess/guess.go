// Package guess answers probes without looking, to show what a score is worth.
//
// The blind guesser sees a probe's words alone. The context guesser is also told the room's type and its
// classes, except those that the question names. Both count which answers go with which cues in other rooms,
// turn the counts into a few features of each candidate answer, and learn how far to trust each feature.
// A number is the value that expects the best relative accuracy among the answers to like questions.
// Neither ever learns from the room that it is asked about, and both are deterministic.
package guess

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Blind returns a guess for each probe from its words alone. A guess among choices is an option's text.
// It learns from train. If that is empty, it is the better of [Learner] and [Constant].
func Blind(probes, train []record.Probe) []string { return blind(probes, train, false) }

// Steady is [Blind] for a model whose sight is measured. Without train, Blind answers a prompt in one room from
// that prompt's answers in the others, so its replies fit any scene better than their own. Steady learns nothing
// from the rooms that share a rare prompt, and gives them one answer. That costs it a little accuracy.
func Steady(probes, train []record.Probe) []string { return blind(probes, train, true) }

func blind(probes, train []record.Probe, steady bool) []string {
	if len(train) > 0 {
		return texts(run(probes, train, nil, false))
	}
	_, constant := Constant(probes)
	return Best(probes, constant, texts(run(probes, nil, nil, steady)))
}

// Learner guesses each probe from its words, and from the answers of the probes of other rooms. Where answers
// are balanced it can fall below chance, since holding a room out tips the rest against that room.
func Learner(probes []record.Probe) []string { return texts(Rated(probes)) }

// A Guess is an answer given without looking.
type Guess struct {
	Text string
	// Ease is the credit, from 0 to 1, that an answer drawn from the guesser's beliefs expects to earn.
	// For anything but a number, that is the probability that it gives to the truth.
	Ease float64
	// Family names the questions that are alike enough for their ease to be compared.
	Family string
}

// Rated is [Learner], with how easy each probe was to guess.
func Rated(probes []record.Probe) []Guess { return run(probes, nil, nil, false) }

func texts(guesses []Guess) []string {
	return lists.Map(guesses, func(g Guess) string { return g.Text })
}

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
	return texts(run(probes, train, newRooms(scenes, lexicon), true))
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

// run guesses the probes. If steady, the rooms that share a rare prompt are held out together.
func run(probes, train []record.Probe, known *rooms, steady bool) []Guess {
	t := newTally()
	asked, taught := t.read(probes, train, known)
	if steady {
		holdTogether(asked)
		holdTogether(taught)
	}
	if len(train) == 0 {
		taught = asked
	}
	taught = slices.DeleteFunc(slices.Clone(taught), func(q *query) bool { return len(q.truths) == 0 })
	t.learn(taught)
	ranked := func(q *query) bool { return q.kind != numberKind }
	lessons := sample(lists.Filter(taught, ranked))
	if len(train) > 0 {
		t.propose(lessons, known)
	}
	t.propose(lists.Filter(asked, ranked), known)

	r, e := newRanker(lessons), newEstimator(t)
	guesses := make(map[*query]Guess, len(asked))
	for _, q := range byHeld(asked) {
		if ranked(q) {
			guesses[q] = r.best(q)
		} else {
			guesses[q] = e.guess(q)
		}
	}
	return lists.Map(asked, func(q *query) Guess {
		g := guesses[q]
		g.Family = cmp.Or(q.opening, q.kind)
		return g
	})
}
