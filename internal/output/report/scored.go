package report

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// A scoredSet is a question file, or one of its several sets, with its models' scores.
type scoredSet struct {
	Set
	models       []*scoredModel
	parts        []*scoredSet      // of a file of several sets, whose own scores are then pooled
	comparison   *score.Comparison // of the models with the first; nil where there is one
	contradicted map[string]string // the annotation's evidence against a label, by probe id
	trained      int               // how many training questions the blind model was offered
}

// A scoredModel is a model's scores, and the reference models' on the questions that it answered.
type scoredModel struct {
	name     string
	runs     [][]record.Answer
	warnings []string
	first    *score.Result // of the first run, which the breakdowns and failures show
	items    []score.Item  // of that run
	standing               // of the mean of the runs

	blind, context, oracle score.Metrics
	overBlind              map[string]score.Change
	abilities              []ability
	invented               inventions
	diagnosis              *diagnose.Result // nil where there is nothing to diagnose
}

// A standing is some metrics and the verdict that they give.
type standing struct {
	metrics   score.Metrics
	judgement score.Judgement
}

// scoreFile scores the models on a question file as a whole.
func scoreFile(set Set) (s *scoredSet, err error) {
	s = &scoredSet{Set: set}
	var contenders []score.Contender
	for _, m := range set.Models {
		scored, err := s.scoreModel(m)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
		s.models, contenders = append(s.models, scored), append(contenders, score.Contender{Name: m.Name, Runs: scored.runs})
	}
	if len(contenders) > 1 {
		s.comparison, err = score.Compare(set.Probes, contenders, set.Options)
	}
	return s, err
}

func (s *scoredSet) scoreModel(m Model) (scored *scoredModel, err error) {
	scored = &scoredModel{name: m.Name}
	for _, run := range m.Runs {
		options := s.Options
		options.Malformed = run.Malformed
		result, err := score.Score(s.Probes, run.Answers, options)
		if err != nil {
			return nil, err
		}
		if scored.first == nil {
			scored.first = result
		}
		scored.warnings, scored.runs = slices.Concat(scored.warnings, result.Warnings, run.Warnings), append(scored.runs, run.Answers)
	}
	return scored, s.settle(scored)
}

// settle gives a model the standing of its one run, or of the mean of several.
func (s *scoredSet) settle(m *scoredModel) (err error) {
	if m.standing = (standing{m.first.Metrics, m.first.Judgement}); len(m.runs) > 1 {
		m.standing, err = standingOf(s.Probes, m.runs, s.Options)
	}
	return err
}

// standingOf scores the mean of some runs.
func standingOf(probes []record.Probe, runs [][]record.Answer, o score.Options) (standing, error) {
	if len(runs) == 1 {
		result, err := score.Score(probes, runs[0], o)
		if err != nil {
			return standing{}, err
		}
		return standing{result.Metrics, result.Judgement}, nil
	}
	c, err := score.Compare(probes, []score.Contender{{Runs: runs}, {Runs: runs[:1]}}, o) // only a comparison takes means
	if err != nil {
		return standing{}, err
	}
	return standing{c.Models[0].Metrics, c.Models[0].Judgement}, nil
}

// answersTo returns each run's answers to some of a file's probes, without the hash that ties them to the whole.
func answersTo(probes []record.Probe, runs [][]record.Answer) [][]record.Answer {
	asked := lo.SliceToMap(probes, func(p record.Probe) (string, bool) { return p.ID, true })
	return lists.Map(runs, func(run []record.Answer) []record.Answer {
		return lo.FilterMap(run, func(a record.Answer, _ int) (record.Answer, bool) {
			a.ProbesHash = ""
			return a, asked[a.ID]
		})
	})
}

// divide gives a file of several sets its parts, whose names follow a prefix.
func (s *scoredSet) divide(prefix string) error {
	for _, set := range record.Sets(s.Probes) {
		part := &scoredSet{Set: Set{Name: prefix + set.Name, Probes: set.Of(s.Probes), Options: s.Options}, contradicted: s.contradicted}
		if s.Options.ForSet != nil {
			s.Options.ForSet(set.Name, &part.Options)
		}
		if s.comparison != nil {
			part.comparison = s.comparison.Sets[set.Name]
		}
		for _, m := range s.models {
			if result := m.first.Sets[set.Name]; result != nil { // or it answered none of the set
				own := &scoredModel{name: m.name, runs: answersTo(part.Probes, m.runs), first: result}
				if err := part.settle(own); err != nil {
					return fmt.Errorf("%s: %w", own.caption(part), err)
				}
				part.models = append(part.models, own)
			}
		}
		s.parts = append(s.parts, part)
	}
	return nil
}

// sets returns the file's parts, or the file itself where it is one set.
func (s *scoredSet) sets() []*scoredSet {
	if s.parts == nil {
		return []*scoredSet{s}
	}
	return s.parts
}

func (s *scoredSet) rooms() int {
	return len(lo.UniqBy(record.InRooms(s.Probes, s.Options.Scenes), func(p record.Probe) string { return p.RoomID() }))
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
	return modelsOf(lists.Filter(r.sets, func(s *scoredSet) bool { return len(kinds) == 0 || s.has(kinds...) }))
}

// withPools returns the sets, and before those of one file the file as a whole.
func (r *Report) withPools() []*scoredSet {
	return lo.FlatMap(r.files, func(file *scoredSet, _ int) []*scoredSet { return append([]*scoredSet{file}, file.parts...) })
}

func modelsOf(sets []*scoredSet) iter.Seq2[*scoredSet, *scoredModel] {
	return func(yield func(*scoredSet, *scoredModel) bool) {
		for _, s := range sets {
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
	for _, m := range modelsOf(r.files) {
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
		result, err := diagnose.Run(m.items, r.in.Unedited, diagnose.Options{Lexicon: r.in.Lexicon, Training: r.in.Train})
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
