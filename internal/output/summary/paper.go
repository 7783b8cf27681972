package summary

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// Benchmark is the models' scores on one question file.
type Benchmark struct {
	Name string `json:"name"`
	*score.Comparison
}

// Paper returns a paper's table: a row for each model, by name, and a column for each benchmark or each of its sets.
// A column has the set's headline, or else there is one for each of the view's metrics that the set has.
func Paper(benchmarks []Benchmark, v View) (table.Paper, error) {
	p := table.Paper{Corner: "Model"}
	var known, signatures []string
	for _, b := range benchmarks {
		names := lists.Map(b.Models, func(m score.Standing) string { return m.Name })
		if twice := lo.FindDuplicates(names); len(twice) > 0 {
			return p, fmt.Errorf("two models on %s are called %q, and a row has room for one; name each, as in NAME=FILE", b.Name, twice[0])
		}
		p.Names, known = lo.Union(p.Names, names), lo.Union(known, b.Keys())
		signatures = append(signatures, b.Name+": "+b.Signature)
	}
	if _, err := v.keys(known); err != nil {
		return p, err
	}
	var notes []string
	add := func(group, part string, c *score.Comparison, keys []string) {
		for _, key := range keys {
			column, remarks := paperColumn(p.Names, c, key)
			column.Group, column.Part = group, part
			p.Columns, notes = append(p.Columns, column), lo.Union(notes, remarks)
		}
	}
	for _, b := range benchmarks {
		if b.Partial() {
			b.Name += " (partial)"
		}
		if len(b.Sets) == 0 {
			add(b.Name, "", b.Comparison, v.columns(b.Comparison))
			continue
		}
		// Sight alone means the same in every set, and so can stand for them all.
		add(b.Name, "all", b.Comparison, lists.Filter(v.columns(b.Comparison), func(key string) bool { return key == score.Sight }))
		for _, name := range slices.Sorted(maps.Keys(b.Sets)) {
			add(b.Name, name, b.Sets[name], v.columns(b.Sets[name]))
		}
	}
	p.Notes = slices.Concat([]string{"Values are times 100, each above its 95% interval."}, notes, signatures)
	return p, nil
}

// columns returns those of the view's metrics that a set has, or failing that its headline.
func (v View) columns(c *score.Comparison) []string {
	metrics := c.Models[0].Metrics
	if keys := within(metrics, v.Metrics); len(keys) > 0 {
		return keys
	}
	return headline(metrics, c.Describe)
}

// headline returns the key that says the most, if there is any: a benchmark's own, or else the weightiest.
// Sight must cover half of the items to stand for them, where all orders or wordings of a question count as one.
func headline(metrics score.Metrics, describe func(string) score.Descriptor) []string {
	if lo.HasKey(metrics, score.Overall) {
		return []string{score.Overall}
	}
	items := 0
	for _, m := range metrics {
		items = max(items, m.N)
	}
	for key, m := range metrics {
		if describe(key).Panel == score.ConsistencyPanel && m.N > 0 {
			items = min(items, m.N)
		}
	}
	keys := lists.Filter(metrics.Keys(), func(key string) bool { return !isSight(key) || 2*metrics[key].N >= items })
	slices.SortStableFunc(keys, func(a, b string) int { return describe(b).Weight - describe(a).Weight })
	return keys[:min(len(keys), 1)]
}

// paperColumn returns one metric of the named models, and the notes that it needs.
func paperColumn(names []string, c *score.Comparison, key string) (column table.Column, notes []string) {
	d := c.Describe(key)
	column = table.Column{Measure: d.Label, Cells: make([]table.Cell, len(names))}
	column.Arrow = map[score.Direction]table.Arrow{score.Higher: table.Up, score.Lower: table.Down}[d.Better]
	printed := map[int]float64{} // values that print alike are tied
	for _, m := range c.Models {
		metric, ok := m.Metrics[key]
		if !ok || math.IsNaN(metric.Value) {
			continue
		}
		row := slices.Index(names, m.Name)
		cell := &column.Cells[row]
		cell.Value = tenths(metric.Value)
		printed[row], _ = strconv.ParseFloat(cell.Value, 64) // it was just formatted
		if spread, several := m.Spread[key]; several {
			cell.Value += " ± " + tenths(spread)
			notes = append(notes, "± is the standard deviation of several runs, beside their mean.")
		}
		if !math.IsNaN(metric.Low) {
			cell.Under = "[" + tenths(metric.Low) + ", " + tenths(metric.High) + "]"
			if metric.Rooms < stats.MinRooms {
				cell.Under += "?"
				notes = append(notes, fmt.Sprintf("? marks a rough interval, from fewer than %d rooms.", stats.MinRooms))
			}
		}
	}
	if len(printed) < 2 || d.Better == "" {
		return column, notes
	}
	best := lo.Ternary(d.Better == score.Higher, lo.Max(lo.Values(printed)), lo.Min(lo.Values(printed)))
	for row, value := range printed {
		column.Cells[row].Best = value == best
	}
	return column, append(notes, "The best value of a column is marked, whether or not its lead is significant.")
}

// tenths writes a value to one decimal, and zero without a sign.
func tenths(x float64) string {
	text := fmt.Sprintf("%.1f", x)
	return lo.Ternary(text == "-0.0", "0.0", text)
}

// FlatPaper is [FlatCompare] for several benchmarks, with the columns set and benchmark.
func FlatPaper(benchmarks []Benchmark, v View) (t table.Table) {
	for _, b := range benchmarks {
		sets := map[string]*score.Comparison{"": b.Comparison}
		maps.Copy(sets, b.Sets)
		for _, name := range slices.Sorted(maps.Keys(sets)) {
			own := flatComparison(sets[name], lo.Ternary(len(v.Metrics) > 0, v.Metrics, b.Keys()))
			t.Header = slices.Concat(own.Header, []string{"set", "benchmark"})
			for _, row := range own.Rows {
				t.Rows = append(t.Rows, append(row, name, b.Name))
			}
		}
	}
	return t
}
