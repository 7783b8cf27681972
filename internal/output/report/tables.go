package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// cells writes the metrics with the given keys, and a dash for each that is absent.
func cells(metrics score.Metrics, keys []string) []string {
	return lists.Map(keys, func(key string) string {
		if m, ok := metrics[key]; ok {
			return summary.WithInterval(m)
		}
		return "-"
	})
}

// columns returns the keys of the model's metrics that belong to some panels.
func (m *scoredModel) columns(panels ...score.Panel) []string {
	return slices.DeleteFunc(m.first.Metrics.Keys(), func(key string) bool { return !slices.Contains(panels, m.first.Describe(key).Panel) })
}

// columns returns the keys in some panels that any model has in a set of the kinds.
func (r *Report) columns(kinds []record.Kind, panels ...score.Panel) []string {
	had := score.Metrics{}
	for _, m := range r.each(kinds...) {
		for _, key := range m.columns(panels...) {
			had[key] = score.Metric{}
		}
	}
	return had.Keys()
}

// overview has a row for each model of the sets of some kinds. It is nil where there are no keys.
func (r *Report) overview(title string, kinds []record.Kind, keys []string) []table.Table {
	if len(keys) == 0 {
		return nil
	}
	t := table.Table{Title: title, Header: append([]string{"set", "model", roomsColumn}, keys...)}
	for s, m := range r.each(kinds...) {
		for _, row := range m.rows(s, keys) {
			t.Rows = append(t.Rows, append([]string{s.Name}, row...))
		}
	}
	return []table.Table{t}
}

// rows gives a name, the rooms and some metrics for the model. Those of the reference models follow
// the set's last model, and any that left questions out, on the questions that it answered.
func (m *scoredModel) rows(s *scoredSet, keys []string) (rows [][]string) {
	add := func(name string, metrics score.Metrics) {
		if rooms := lo.FilterMap(keys, func(key string, _ int) (int, bool) { return metrics[key].Rooms, lo.HasKey(metrics, key) }); len(rooms) > 0 {
			rows = append(rows, append([]string{name, table.Count(slices.Min(rooms))}, cells(metrics, keys)...))
		}
	}
	add(m.name, m.metrics)
	if c := m.first.Counts; m == s.models[len(s.models)-1] || c.Answered < c.Expected {
		add("blind (reference)", m.blind)
		add("context (reference)", m.context)
		add("oracle (reference)", m.oracle)
	}
	return rows
}

// byType is the paper's table 4: the quality of the answers beside hr_random, for each type of question.
func byType(s *scoredSet, m *scoredModel) table.Table {
	keys := m.columns(score.WordingPanel, score.RandomScenePanel)
	t := table.Table{Title: "Table 4. " + m.caption(s) + ", by type of question", Header: append([]string{"type", "pairs", roomsColumn}, keys...)}
	add := func(name string, metrics score.Metrics) {
		pairs := metrics["hr_random"]
		t.Rows = append(t.Rows, append([]string{name, table.Count(pairs.N), table.Count(pairs.Rooms)}, cells(metrics, keys)...))
	}
	types := m.first.By[record.TypeTag]
	rank := func(name string) uint { return uint(slices.Index(paperTypes, name)) } // any other type comes last
	names := slices.Sorted(maps.Keys(types))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	for _, name := range names {
		add(name, types[name])
	}
	add("all", m.first.Metrics)
	return t
}

// paperTypes are the types of question in the order of the paper's table 4.
var paperTypes = []string{"direction", "containment", "contact", "distance", "color", "shape", "size", "comparison", "quantity", "usage", "other"}

// caption names the run that a breakdown shows.
func (m *scoredModel) caption(s *scoredSet) string {
	if len(m.runs) > 1 {
		return m.name + " (first run) on " + s.Name
	}
	return m.name + " on " + s.Name
}

// signatures says how each score was computed, and from how many answers.
func (r *Report) signatures() []table.Table {
	if len(r.sets) == 0 {
		return nil
	}
	t := table.Table{Title: "Signatures", Header: []string{"set", "model", "answers", "signature"},
		Notes: []string{"Two scores with the same signature are comparable."}}
	for s, m := range modelsOf(r.withPools()) {
		t.Add(s.Name, m.name, m.first.Counts.String(), m.first.Signature)
	}
	return []table.Table{t}
}
