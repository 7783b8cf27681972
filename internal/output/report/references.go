package report

import (
	"context"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// references holds the reference models' replies to a set, in the order of its probes.
type references struct {
	blind, oracle []record.Answer
	context       []record.Answer // nil unless a verdict was held against it
}

func (s *scoredSet) askReferences(train []record.Probe, lexicon *scene.Lexicon) (refs references, err error) {
	train = inOtherRooms(train, s.Probes)
	s.trained, refs.blind = len(train), guess.Answers(s.Probes, blindOn(s.Probes, train))
	if slices.ContainsFunc(s.models, func(m *scoredModel) bool { return m.judgement.Context != nil }) {
		probes := record.InRooms(s.Probes, s.Options.Scenes)
		refs.context = guess.Answers(probes, guess.Context(probes, nil, s.Options.Scenes, lexicon))
	}
	requests := lists.Map(s.Probes, func(p record.Probe) model.Request { return model.RequestFor(&p) })
	refs.oracle, err = model.Oracle(s.Probes).Ask(context.Background(), requests)
	return refs, err
}

// blindOn returns the replies of audit's blind guesser, or its replies once it has also learnt from the
// training questions, where those help.
func blindOn(probes, train []record.Probe) []string {
	guesses := guess.Blind(probes, nil)
	if len(train) > 0 {
		guesses = guess.Best(probes, guess.Blind(probes, slices.Concat(train, probes)), guesses)
	}
	return guesses
}

// inOtherRooms leaves out the training questions on the probes' rooms, whose answers the blind
// model would otherwise have seen.
func inOtherRooms(train, probes []record.Probe) []record.Probe {
	tested := lo.SliceToMap(probes, func(p record.Probe) (string, bool) { return p.RoomID(), true })
	return slices.DeleteFunc(slices.Clone(train), func(p record.Probe) bool { return tested[p.RoomID()] || len(p.Answers) == 0 })
}

// setBeside scores the reference models on just the questions that the model answered.
func (s *scoredSet) setBeside(m *scoredModel, refs references) error {
	if s.has(record.Describe) || slices.ContainsFunc(s.Probes, func(p record.Probe) bool { return p.Locates() }) {
		return nil // a guesser of short answers and a copier of references bound nothing here
	}
	options := s.Options
	options.Partial, options.Scenes = true, nil // the model's verdict is known, and the references need none
	once := func(name string, answers []record.Answer) score.Contender {
		return score.Contender{Name: name, Runs: [][]record.Answer{answers}}
	}
	contenders := []score.Contender{once("blind", refs.blind), {Name: m.name, Runs: m.runs}, once("oracle", refs.oracle)}
	if m.judgement.Context != nil {
		contenders = append(contenders, once("context", refs.context))
	}
	c, err := score.Compare(record.InRooms(s.Probes, s.Options.Scenes), contenders, options)
	if err != nil {
		return err
	}
	m.blind, m.oracle, m.overBlind = c.Models[0].Metrics, c.Models[2].Metrics, c.Differences[0].Metrics
	if m.judgement.Context != nil {
		m.context = c.Models[3].Metrics
	}
	for _, key := range []string{score.Sight, score.SceneGain} {
		// Any blind model expects 0. This one falls below, having learnt the answers of every room but the one shown.
		delete(m.blind, key)
		delete(m.overBlind, key)
	}
	if slices.ContainsFunc(s.Probes, func(p record.Probe) bool { return len(p.Answers) == 0 }) {
		// These would count the replies that the oracle does not know.
		maps.DeleteFunc(m.oracle, func(key string, _ score.Metric) bool {
			return m.first.Describe(key).Truthless || key == score.SceneGain
		})
	}
	return nil
}

// guessers has a table for each set, with every score that its findings quote.
func (r *Report) guessers() section {
	s := section{ID: "guessers"}
	for _, set := range r.sets {
		var keys []string
		for _, m := range set.models {
			if d := m.headline(); d.Headline != nil && m.blind != nil {
				keys = append(keys, score.Sight, d.Key, d.Headline.Merit, d.Headline.Aside)
				keys = slices.DeleteFunc(lo.Uniq(keys), func(key string) bool { return !lo.HasKey(m.metrics, key) })
			}
		}
		if len(keys) == 0 {
			continue
		}
		t := table.Table{Title: set.Name, Header: append([]string{"model", roomsColumn}, keys...)}
		for _, m := range set.models {
			t.Rows = append(t.Rows, m.rows(set, keys)...)
		}
		s.Tables = append(s.Tables, t)
	}
	return s
}
