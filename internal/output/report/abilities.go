package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// An ability is a set, or one type of its questions, with the standing that a model would have on that alone.
type ability struct {
	name  string
	set   string
	topic string // the type of question; empty for a whole set
	standing
}

func (s standing) hasSight() bool { return markOf(s.metrics, score.Sight) != nil }

// judgeTypes gives each type of question its own verdict, where the set has several.
func (s *scoredSet) judgeTypes(m *scoredModel) error {
	types := m.first.By[record.TypeTag]
	if len(types) < 2 {
		return nil
	}
	options := score.Options{Partial: true, Lexicon: s.Options.Lexicon, Scenes: s.Options.Scenes, Boxes: s.Options.Boxes}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		a := ability{name: name, set: s.Name, topic: name, standing: standing{metrics: types[name]}}
		if a.hasSight() {
			typed := lists.Filter(s.Probes, func(p record.Probe) bool { return p.Tags[record.TypeTag] == name })
			groups := lo.SliceToMap(typed, func(p record.Probe) (string, bool) { return p.Group, true })
			whole := lists.Filter(s.Probes, func(p record.Probe) bool { return groups[p.Group] }) // a group may mix types
			var err error
			if a.standing, err = standingOf(whole, answersTo(typed, m.runs), options); err != nil {
				return err
			}
		}
		m.types = append(m.types, a)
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

// abilities lists where a model's sight was measured, with those in which it guesses first. With one set they
// are its types. With several they are the sets, and the types in which it guesses though it does not in their set.
func (r *Report) abilities(model string) []ability {
	var sets, types, exceptions []ability
	for s, m := range r.each() {
		if m.name != model || !m.hasSight() {
			continue
		}
		sets = append(sets, ability{name: s.Name, set: s.Name, standing: m.standing})
		if topic := s.soleTopic(); topic != "" {
			types = append(types, ability{name: topic, set: s.Name, standing: m.standing})
		}
		for _, a := range lists.Filter(m.types, ability.hasSight) {
			if types = append(types, a); a.judgement.Verdict == score.Guesses && m.judgement.Verdict != score.Guesses {
				a.name = s.Name + ": " + a.name
				exceptions = append(exceptions, a)
			}
		}
	}
	all := append(sets, exceptions...)
	if len(sets) == 1 && len(types) > 0 {
		all = types
	}
	rank := func(a ability) int {
		return slices.Index([]score.Verdict{score.Guesses, score.Looks, score.Unknown}, a.judgement.Verdict)
	}
	slices.SortStableFunc(all, func(a, b ability) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.metrics[score.Sight].Value, b.metrics[score.Sight].Value))
	})
	return all
}
