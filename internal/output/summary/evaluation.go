package summary

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/score"
)

// Evaluation returns a model's verdict on a suite and its sight by ability, then the headline of each set that has no sight.
func Evaluation(r *score.Result, suite string) []table.Table {
	abilities := table.Table{
		Lead:   []string{"Verdict: " + string(cmp.Or(r.Verdict, score.Unknown)), cmp.Or(r.Finding, "No question with a known answer is about a scene."), ""},
		Title:  cmp.Or(r.Model, "Sight") + " on " + suite + ": " + r.Counts.String(),
		Header: []string{"ability", "verdict", "sight", "95% interval", "n", "rooms"},
	}
	others := table.Table{Title: "Sets without sight", Header: []string{"set", "metric", "value", "95% interval", "n", "rooms"}}
	add := func(name string, r *score.Result) {
		key := headline(r.Metrics, r.Describe)
		if m, ok := r.Metrics[score.Sight]; ok && !isStray(score.Sight, m, r.Counts.Answered) {
			abilities.Add(name, cmp.Or(r.Verdict, "-"), Number(m.Value), Interval(m, 2), table.Count(m.N), table.Count(m.Rooms))
		} else if len(key) > 0 {
			others.Rows = append(others.Rows, append([]string{name}, Metrics("", r.Metrics, key).Rows[0]...))
		}
	}
	add("all", r)
	for _, name := range slices.Sorted(maps.Keys(r.Sets)) {
		add(name, r.Sets[name])
	}
	abilities.Notes = slices.Concat([]string{"sight is 100 for the oracle"}, sightNotes(r, []string{score.Sight}), readingNotes(r.Reading), []string{"signature: " + r.Signature})
	if len(abilities.Rows) == 0 {
		abilities.Header, abilities.Notes = nil, abilities.Notes[1:]
	}
	if len(others.Rows) == 0 {
		return []table.Table{abilities}
	}
	return []table.Table{abilities, others}
}
