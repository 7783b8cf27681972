package report

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// A scoredSet is a set with its models' scores.
type scoredSet struct {
	Set
	models     []*scoredModel
	comparison *score.Comparison // of the models with the first; nil where there is one
	trained    int               // how many training questions the blind model was offered
}

// A scoredModel is a model's scores, and the reference models' on the questions that it answered.
type scoredModel struct {
	name          string
	runs          int
	warnings      []string
	first         *score.Result   // of the first run, which the breakdowns and failures show
	metrics       score.Metrics   // the mean of the runs
	judgement     score.Judgement // of that mean
	blind, oracle score.Metrics
	overBlind     map[string]score.Change
	diagnosis     *diagnose.Result // nil where there is nothing to diagnose
}

func scoreSet(set Set, train []record.Probe) (*scoredSet, error) {
	train = inOtherRooms(train, set.Probes)
	s := &scoredSet{Set: set, trained: len(train)}
	blind := blindOn(set.Probes, train)
	oracle, err := ask(model.Oracle(set.Probes), set.Probes)
	if err != nil {
		return nil, err
	}
	var contenders []score.Contender
	for _, m := range set.Models {
		scored, contender, err := s.scoreModel(m)
		if err == nil {
			err = s.setBeside(scored, contender, blind, oracle)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
		s.models, contenders = append(s.models, scored), append(contenders, contender)
	}
	if len(contenders) > 1 {
		s.comparison, err = score.Compare(set.Probes, contenders, set.Options)
	}
	return s, err
}

func (s *scoredSet) scoreModel(m Model) (*scoredModel, score.Contender, error) {
	scored, contender := &scoredModel{name: m.Name, runs: len(m.Runs)}, score.Contender{Name: m.Name}
	for _, run := range m.Runs {
		options := s.Options
		options.Malformed = run.Malformed
		result, err := score.Score(s.Probes, run.Answers, options)
		if err != nil {
			return nil, contender, err
		}
		if scored.first == nil {
			scored.first = result
		}
		scored.warnings = slices.Concat(scored.warnings, result.Warnings, run.Warnings)
		contender.Runs = append(contender.Runs, run.Answers)
	}
	return scored, contender, nil
}

// setBeside scores the reference models on just the questions that the model answered.
func (s *scoredSet) setBeside(m *scoredModel, answers, blind, oracle score.Contender) error {
	options := s.Options
	options.Partial = true
	if m.runs == 1 && !s.has(record.Describe) {
		options.Scenes = nil // its verdict is known, and the references need none
	}
	located := slices.ContainsFunc(s.Probes, func(p record.Probe) bool { return p.Locates() })
	if located { // the reference models know no boxes, and their figures are dropped below
		blind.Runs, oracle.Runs, options.Scenes = answers.Runs[:1], answers.Runs[:1], s.Options.Scenes
	}
	c, err := score.Compare(s.Probes, []score.Contender{blind, answers, oracle}, options)
	if err != nil {
		return err
	}
	m.blind, m.metrics, m.oracle, m.overBlind = c.Models[0].Metrics, c.Models[1].Metrics, c.Models[2].Metrics, c.Differences[0].Metrics
	m.judgement = c.Models[1].Judgement
	for _, key := range []string{score.Sight, score.SceneGain} {
		// Any blind model expects 0. This one falls below, having learnt the answers of every room but the one shown.
		delete(m.blind, key)
		delete(m.overBlind, key)
	}
	if m.runs == 1 {
		m.metrics, m.judgement = m.first.Metrics, m.first.Judgement
	}
	if slices.ContainsFunc(s.Probes, func(p record.Probe) bool { return len(p.Answers) == 0 }) {
		// These would count the replies that the oracle does not know.
		maps.DeleteFunc(m.oracle, func(key string, _ score.Metric) bool {
			return m.first.Describe(key).Truthless || key == score.SceneGain
		})
	}
	if located || s.has(record.Describe) { // a guesser of short answers and a copier of references bound nothing here
		m.blind, m.oracle, m.overBlind = nil, nil, nil
	}
	return nil
}

// blindOn returns the replies of audit's blind guesser, or its replies once it has also learnt from the
// training questions, where those help.
func blindOn(probes, train []record.Probe) score.Contender {
	guesses := guess.Blind(probes, nil)
	if len(train) > 0 {
		guesses = guess.Best(probes, guess.Blind(probes, slices.Concat(train, probes)), guesses)
	}
	return score.Contender{Name: "blind", Runs: [][]record.Answer{guess.Answers(probes, guesses)}}
}

// inOtherRooms leaves out the training questions on the probes' rooms, whose answers the blind
// model would otherwise have seen.
func inOtherRooms(train, probes []record.Probe) []record.Probe {
	tested := lo.SliceToMap(probes, func(p record.Probe) (string, bool) { return p.RoomID(), true })
	return slices.DeleteFunc(slices.Clone(train), func(p record.Probe) bool { return tested[p.RoomID()] || len(p.Answers) == 0 })
}

func ask(m model.Model, probes []record.Probe) (score.Contender, error) {
	requests := lists.Map(probes, func(p record.Probe) model.Request { return model.RequestFor(&p) })
	answers, err := m.Ask(context.Background(), requests)
	return score.Contender{Name: m.Name(), Runs: [][]record.Answer{answers}}, err
}

func (s *scoredSet) has(kinds ...record.Kind) bool {
	return slices.ContainsFunc(s.Probes, func(p record.Probe) bool { return slices.Contains(kinds, p.Kind) })
}

// isReference reports whether the answers say that one of our reference models gave them.
func (m *scoredModel) isReference() bool {
	name, _, _ := strings.Cut(m.first.Model, " ")
	return slices.Contains([]string{"oracle", "narrator", "blind", "random", "context"}, name) || strings.HasPrefix(name, "noisy:")
}

// each yields every model of every set, or of the sets that hold one of the kinds.
func (r *Report) each(kinds ...record.Kind) iter.Seq2[*scoredSet, *scoredModel] {
	return func(yield func(*scoredSet, *scoredModel) bool) {
		for _, s := range r.sets {
			if len(kinds) > 0 && !s.has(kinds...) {
				continue
			}
			for _, m := range s.models {
				if !yield(s, m) {
					return
				}
			}
		}
	}
}

func (r *Report) modelNames() []string {
	var names []string
	for _, m := range r.each() {
		names = append(names, m.name)
	}
	return lo.Uniq(names)
}

// diagnose traces the errors on descriptions and plain questions to the data, where there are scenes.
func (r *Report) diagnose() error {
	if r.in.Unedited == nil {
		return nil
	}
	for s, m := range r.each(record.QA, record.RandomScene, record.Exist, record.Describe) {
		result, err := diagnose.Run(m.first.Items(), r.in.Unedited, diagnose.Options{Lexicon: r.in.Lexicon, Training: r.in.Train})
		if errors.Is(err, diagnose.ErrNothing) {
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", m.caption(s), err)
		}
		m.diagnosis, m.warnings = result, append(m.warnings, result.Warnings...)
	}
	return nil
}
