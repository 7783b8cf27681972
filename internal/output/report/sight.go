package report

import (
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// verdict is the model's first finding. It is false where the set has neither sight nor scene_gain.
func (m *scoredModel) verdict(s *scoredSet) (finding, bool) {
	for _, key := range []string{score.Sight, score.SceneGain} {
		if value := markOf(m.metrics, key); value != nil {
			return finding{
				Set: s.Name, Model: m.name, Metric: key, Better: string(score.Higher), Reference: m.isReference(),
				Sentence: m.judgement.Finding, Value: value, Blind: markOf(m.blind, key), Oracle: markOf(m.oracle, key),
			}, true
		}
	}
	return finding{}, false
}

// sight has a table for each model: over the whole set, beside the context guesser, and by type of question.
func (r *Report) sight() section {
	s, keys := section{ID: "sight"}, []string{score.Sight, score.SceneGain}
	for set, m := range r.each() {
		if m.first.Metrics[score.SceneGain].N == 0 {
			continue
		}
		t := table.Table{Title: m.caption(set), Header: slices.Concat([]string{"questions", "items", "rooms"}, keys, []string{"p"})}
		add := func(name string, metrics score.Metrics) {
			main, ok := metrics[score.Sight]
			if !ok {
				main = metrics[score.SceneGain]
			}
			if main.N == 0 {
				return
			}
			if main.Rooms < stats.MinRooms {
				name, t.Notes = name+" *", []string{"* fewer than " + table.Plural(stats.MinRooms, "room") + ": the intervals are rough"}
			}
			t.Rows = append(t.Rows, slices.Concat([]string{name, table.Count(main.N), table.Count(main.Rooms)}, cells(metrics, keys), []string{summary.P(main)}))
		}
		if types := m.first.By[record.TypeTag]; len(types) > 1 {
			for _, name := range slices.Sorted(maps.Keys(types)) {
				add(name, types[name])
			}
		}
		add("all", m.first.Metrics)
		if c := m.first.Context; c != nil {
			add("all, context guesser (reference)", score.Metrics{score.Sight: c.Sight})
		}
		s.Tables = append(s.Tables, t)
	}
	return s
}
