package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/score"
)

const worstClasses = 10

func hasClassRates(classes map[string]score.Metrics) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(classes)), func(m score.Metrics) bool { return m[score.ClassRate].N > 0 })
}

// hallucinated lists at most n of the classes that descriptions name in scans without them. They are
// ranked by the lower end of the interval, so that one slip in two scans does not come first.
func hallucinated(classes map[string]score.Metrics, n int) []table.Table {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(classes)), func(class string) bool { return !(classes[class][score.ClassRate].Value > 0) })
	if len(names) == 0 {
		return nil
	}
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Compare(classes[b][score.ClassRate].Low, classes[a][score.ClassRate].Low)
	})
	t := table.Table{
		Title:  "Most hallucinated classes",
		Header: []string{"class", score.ClassRate, "95% interval", "n", "rooms"},
		Notes:  []string{"n counts the descriptions of scans without the class; ranked by the interval's lower end"},
	}
	for _, class := range names[:min(n, len(names))] {
		m := classes[class][score.ClassRate]
		t.Add(class, Number(m.Value), Interval(m, 2), table.Count(m.N), table.Count(m.Rooms))
	}
	if len(names) > n {
		t.Notes = append(t.Notes, fmt.Sprintf("--by class lists all %d", len(names)))
	}
	return []table.Table{t}
}
