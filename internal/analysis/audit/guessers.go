package audit

import (
	"errors"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// About this many probes are guessed at most, so that measuring a set takes less time than building it.
// Existence questions cost little, and a sample would upset their balance.
const (
	maxGuessed   = 5000
	maxExistence = 25000
)

// Guessers measures the accuracy and the sight of the blind guesser on a set and, with scenes, those of the
// context guesser. It returns nil where no probe has a short answer.
func Guessers(set []record.Probe, scenes *scene.Dataset, lexicon *scene.Lexicon) (*summary.Guessers, error) {
	all := lists.Filter(set, func(p record.Probe) bool {
		return p.Role != record.Repeat && p.Kind != record.Describe && p.Form != record.BoxForm
	})
	asked := sampleGroups(all)
	if !slices.ContainsFunc(asked, func(p record.Probe) bool { return len(p.Answers) > 0 }) {
		return nil, nil
	}
	guessers := []func() []string{func() []string { return guess.Blind(asked, nil) }}
	if scenes != nil {
		guessers = append(guessers, func() []string { return guess.Context(asked, nil, scenes, lexicon) })
	}
	var earned [2]score.Metrics
	var errs [2]error
	parallel.For(len(guessers), func(i int) { earned[i], errs[i] = earnings(asked, guessers[i](), lexicon) })
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	return &summary.Guessers{Probes: len(asked), Sampled: len(asked) < len(all), Blind: earned[0], Context: earned[1]}, nil
}

// sampleGroups keeps a fixed draw of the groups of a set that is too large.
func sampleGroups(set []record.Probe) []record.Probe {
	if len(set) <= maxGuessed || len(set) <= maxExistence && set[0].Kind == record.Exist {
		return set
	}
	share, draw, kept := float64(maxGuessed)/float64(len(set)), seeded.Rand(0, "guessers"), map[string]bool{}
	return lists.Filter(set, func(p record.Probe) bool {
		if _, drawn := kept[groupOf(&p)]; !drawn {
			kept[groupOf(&p)] = draw.Float64() < share
		}
		return kept[groupOf(&p)]
	})
}

// earnings scores the guesses, and keeps their accuracy, or else their exact match, and their sight.
func earnings(asked []record.Probe, guesses []string, lexicon *scene.Lexicon) (score.Metrics, error) {
	result, err := score.Score(asked, guess.Answers(asked, guesses), score.Options{Lexicon: lexicon})
	if err != nil {
		return nil, err
	}
	_, hasAccuracy := result.Metrics["accuracy"]
	return lo.PickByKeys(result.Metrics, []string{lo.Ternary(hasAccuracy, "accuracy", "em"), score.Sight}), nil
}
