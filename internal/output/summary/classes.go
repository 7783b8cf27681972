package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/samber/lo"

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
	rates := lo.MapValues(classes, func(m score.Metrics, _ string) score.Metric { return m[score.ClassRate] })
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(rates)), func(class string) bool { return !(rates[class].Value > 0) })
	if len(names) == 0 {
		return nil
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rates[b].Low, rates[a].Low) })
	t := Metrics("Most hallucinated classes", rates, names[:min(n, len(names))],
		"n counts the descriptions of scans without the class; ranked by the interval's lower end")
	t.Header[0], t.Header[1] = "class", score.ClassRate
	if len(names) > n {
		t.Notes = append(t.Notes, fmt.Sprintf("--by class lists all %d", len(names)))
	}
	return []table.Table{t}
}
