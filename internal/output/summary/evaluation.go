package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// Evaluation returns a model's verdict on a suite, its sight by ability, and each set's verdict and headline.
func Evaluation(r *score.Result, suite string) []table.Table {
	first := byAbility(r)
	if len(first.Rows) == 0 {
		first = Metrics("", r.Metrics, mainKeys(r, r.Metrics.Keys()))
	}
	first.Lead = []string{"Verdict: " + string(cmp.Or(r.Verdict, score.Unknown)), cmp.Or(r.Finding, "No question with a known answer is about a scene."), ""}
	first.Title = r.Model + " on " + suite + ": " + r.Counts.String()
	first.Notes = slices.Concat(first.Notes, sightNotes(r, []string{score.Sight}), readingNotes(r.Reading), []string{"signature: " + r.Signature})
	if len(r.Sets) == 0 {
		return []table.Table{first}
	}
	return []table.Table{first, setTable(r.Sets, func(set *score.Result) []string { return headline(set.Metrics, set.Describe) })}
}

// byAbility has a row for the sight on all the probes, and for that of each ability, where there is one.
func byAbility(r *score.Result) table.Table {
	t := table.Table{Header: []string{"ability", "sight", "95% interval", "p", "n", "rooms"}}
	add := func(name string, metrics score.Metrics) {
		m, ok := metrics[score.Sight]
		if !ok {
			return
		}
		if m.Rooms < stats.MinRooms {
			name += " *"
			t.Notes = []string{fmt.Sprintf("* fewer than %d rooms: the intervals are rough", stats.MinRooms)}
		}
		t.Add(name, Number(m.Value), Interval(m, 1), P(m), table.Count(m.N), table.Count(m.Rooms))
	}
	add("all", r.Metrics)
	for _, name := range slices.Sorted(maps.Keys(r.By[record.AbilityTag])) {
		add(name, r.By[record.AbilityTag][name])
	}
	return t
}
