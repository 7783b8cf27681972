package summary

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/score"
)

// Compare returns the models' scores side by side, then each one's difference from the first: on the whole, and on each set.
func Compare(c *score.Comparison, v View) ([]table.Table, error) {
	keys, err := v.keys(c.Keys())
	if err != nil {
		return nil, err
	}
	tables := compared(c, keys)
	for _, name := range slices.Sorted(maps.Keys(c.Sets)) {
		for _, t := range compared(c.Sets[name], keys) {
			t.Title, t.Lead = name+": "+t.Title, lists.Map(t.Lead, func(finding string) string { return name + ", " + finding })
			tables = append(tables, t)
		}
	}
	return tables, nil
}

// compared returns the tables of those keys that the first model has, if any.
func compared(c *score.Comparison, keys []string) []table.Table {
	if keys = within(c.Models[0].Metrics, keys); len(keys) == 0 && len(c.Models[0].Metrics) > 0 {
		return nil
	}
	scores := table.Table{Title: "Scores, with 95% intervals", Header: []string{"metric"}}
	for _, m := range c.Models {
		scores.Header = append(scores.Header, m.Name)
		if m.Finding != "" {
			scores.Lead = append(scores.Lead, m.Name+": "+m.Finding)
		}
		if m.Runs > 1 {
			scores.Notes = append(scores.Notes, fmt.Sprintf("%s: the mean of %d runs, ± their standard deviation", m.Name, m.Runs))
		}
	}
	for _, key := range keys {
		cells := lists.Map(c.Models, func(m score.Standing) string { return standingCell(m, key) })
		scores.Rows = append(scores.Rows, append([]string{key}, cells...))
	}
	scores.Notes = append(scores.Notes, "signature: "+c.Signature)
	tables := []table.Table{scores}
	for _, d := range c.Differences {
		tables = append(tables, differenceTable(d, keys))
	}
	return tables
}

func standingCell(m score.Standing, key string) string {
	metric, ok := m.Metrics[key]
	spread, several := m.Spread[key]
	switch {
	case !ok:
		return "-"
	case several:
		return fmt.Sprintf("%s ± %s %s", Number(metric.Value), Number(spread), Interval(metric, 1))
	}
	return WithInterval(metric)
}

func differenceTable(d score.Difference, keys []string) table.Table {
	t := table.Table{Title: d.B + " minus " + d.A + ", paired by room", Header: []string{"metric", "difference", "95% interval", "p", "n", "rooms"}}
	for _, key := range slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return d.Metrics[key].N == 0 }) {
		change := d.Metrics[key]
		value := fmt.Sprintf("%+.2f", change.Value)
		if !change.Significant() {
			value, t.Notes = "~", []string{"~ no significant difference (p is 0.05 or more)"}
		}
		t.Add(key, value, Interval(change.Metric, 2), pValue(change.P), table.Count(change.N), table.Count(change.Rooms))
	}
	return t
}

func pValue(p float64) string {
	switch {
	case math.IsNaN(p):
		return "-"
	case p < 0.001:
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", p)
}
