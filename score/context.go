package score

import (
	"fmt"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
)

// OverContext holds a model's sight against that of a guesser which knows each room's type and its other
// classes, but never sees what a question is about. It learns from the other rooms of the same probes.
type OverContext struct {
	Sight      Metric `json:"sight"`      // the guesser's
	Difference Change `json:"difference"` // the model's minus the guesser's, paired
}

// String words the guesser's sight, for the middle of a sentence.
func (c *OverContext) String() string {
	return fmt.Sprintf("the %.1f of a guesser told the room's type and its other classes", c.Sight.Value)
}

// contextGuesses holds the guesser's replies, which all the runs of a comparison share.
type contextGuesses struct {
	once    sync.Once
	answers []record.Answer
}

// overContext compares the mean of a model's runs with the context guesser. It is nil without the scenes.
func overContext(runs []*Result) *OverContext {
	r := runs[0].run
	if r.Scenes == nil {
		return nil
	}
	guesser := r.contextRun()
	if guesser == nil {
		return nil
	}
	guesses := guesser.meetings(false)[slice{}]
	parts, values := weigh(Sight, runs, 1)
	difference := acrossRuns(estimateGain(Sight, append(parts, weighted{guesses, -1})...), values)
	return &OverContext{sightMetric(estimateGain(Sight, weighted{guesses, 1})), Change{metricOf(difference), difference.P()}}
}

// contextRun returns the context guesser's run on the probes that this one answered. It is nil where
// scans are missing, since beating a guesser that was not told of them would rule out nothing.
func (r *run) contextRun() *run {
	missing, example := map[string]bool{}, ""
	for _, p := range r.prompts {
		for _, s := range p.showings {
			if s.SceneID != "" && !s.edited && r.Scenes.Scene(s.SceneID) == nil {
				missing[s.SceneID], example = true, s.SceneID
			}
		}
	}
	if len(missing) > 0 {
		r.warn("sight is not held against the context guesser: Options.Scenes lacks %s, such as %q", table.Plural(len(missing), "scan"), example)
		return nil
	}
	r.guesses.once.Do(func() {
		r.guesses.answers = guess.Answers(r.probes, guess.Context(r.probes, nil, r.Scenes, r.lexicon()))
	})
	answers, next := make([]*record.Answer, len(r.probes)), 0
	for i := range r.probes {
		if next < len(r.items) && r.items[next].Probe == &r.probes[i] {
			answers[i], next = &r.guesses.answers[i], next+1
		}
	}
	guesser := &run{Options: r.Options, probes: r.probes, protocol: r.protocol, parts: r.parts}
	if guesser.arrange(answers) != nil { // it cannot fail, as the same probes were read before
		return nil
	}
	return guesser
}
