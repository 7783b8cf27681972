package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/report/explorer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// An ability is some of a file's questions, with the standing that a model would have on them alone.
type ability struct {
	name     string
	failures explorer.Filter
	standing
}

func (s standing) hasSight() bool { return markOf(s.metrics, score.Sight) != nil }

// statesAbilities reports whether the questions say which ability each tests, as a suite's do.
func (s *scoredSet) statesAbilities() bool {
	return !slices.ContainsFunc(s.Probes, func(p record.Probe) bool { return p.Tags[record.AbilityTag] == "" })
}

// judgeBy gives the model a verdict on each value of a tag, which is that of abilities or of types.
func (s *scoredSet) judgeBy(tag string, m *scoredModel) error {
	parts := m.first.By[tag]
	if tag == record.TypeTag && len(parts) < 2 {
		return nil
	}
	options := score.Options{Partial: true, Lexicon: s.Options.Lexicon, Scenes: s.Options.Scenes, Boxes: s.Options.Boxes}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		a := ability{name, explorer.Filter{Model: m.name, Set: s.Name, Type: name}, standing{metrics: parts[name]}}
		if tag == record.AbilityTag {
			a.failures = explorer.Filter{Model: m.name, Ability: name}
		}
		if a.hasSight() {
			tagged := lists.Filter(s.Probes, func(p record.Probe) bool { return p.Tags[tag] == name })
			groups := lo.SliceToMap(tagged, func(p record.Probe) (string, bool) { return p.Group, true })
			whole := lists.Filter(s.Probes, func(p record.Probe) bool { return groups[p.Group] }) // a group may mix types
			var err error
			if a.standing, err = standingOf(whole, answersTo(tagged, m.runs), options); err != nil {
				return fmt.Errorf("%s, %s: %w", m.name, name, err)
			}
		}
		m.abilities = append(m.abilities, a)
	}
	return nil
}

// judgeAbilities judges a file's models on the abilities that it states, or else on the types in each of its sets.
func (s *scoredSet) judgeAbilities() error {
	tag, sets := record.TypeTag, s.sets()
	if s.statesAbilities() {
		tag, sets = record.AbilityTag, []*scoredSet{s}
	}
	for set, m := range modelsOf(sets) {
		if err := set.judgeBy(tag, m); err != nil {
			return err
		}
	}
	return nil
}

// soleTopic returns the type that all the set's questions have, if there is one.
func (s *scoredSet) soleTopic() string {
	topics := lo.Uniq(lists.Map(s.Probes, func(p record.Probe) string {
		return cmp.Or(p.Tags[record.TypeTag], lo.Ternary(p.Kind == record.Exist, string(question.Existence), ""))
	}))
	if len(topics) != 1 {
		return ""
	}
	return topics[0]
}

var verdictOrder = []score.Verdict{score.Guesses, score.Looks, score.Unknown}

// abilities lists where a model's sight was measured, with those in which it guesses first.
func (r *Report) abilities(model string) []ability {
	var all []ability
	var unstated []*scoredSet
	for file, m := range modelsOf(r.files) {
		if m.name != model {
			continue
		}
		if !file.statesAbilities() {
			unstated = append(unstated, file.sets()...)
			continue
		}
		for _, a := range lists.Filter(m.abilities, ability.hasSight) {
			a.name = r.prefix(file.Name) + a.name
			all = append(all, a)
		}
	}
	all = append(all, impliedAbilities(unstated, model)...)
	rank := func(a ability) int {
		return slices.Index(verdictOrder, a.judgement.Verdict)
	}
	slices.SortStableFunc(all, func(a, b ability) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.metrics[score.Sight].Value, b.metrics[score.Sight].Value))
	})
	return all
}

// impliedAbilities takes the types of question for abilities where one set measures a model's sight. Where several do,
// it takes the sets, and the types in which the model guesses though it does not in their set.
func impliedAbilities(in []*scoredSet, model string) []ability {
	var sets, types, exceptions []ability
	for s, m := range modelsOf(in) {
		if m.name != model || !m.hasSight() {
			continue
		}
		whole := ability{s.Name, explorer.Filter{Model: model, Set: s.Name}, m.standing}
		sets = append(sets, whole)
		if whole.name = s.soleTopic(); whole.name != "" {
			types = append(types, whole)
		}
		for _, a := range lists.Filter(m.abilities, ability.hasSight) {
			if types = append(types, a); a.judgement.Verdict == score.Guesses && m.judgement.Verdict != score.Guesses {
				a.name = s.Name + ": " + a.name
				exceptions = append(exceptions, a)
			}
		}
	}
	if len(sets) == 1 && len(types) > 0 {
		return types
	}
	return append(sets, exceptions...)
}
