package bias

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/stats"
)

// Tables lays the result out for people, with at most top rows in each ranking; 0 means all.
func (r *Result) Tables(top int) []table.Table {
	heading := fmt.Sprintf("%s of %s, %s labels, counted by %s", table.Plural(r.Scenes, "scan"), table.Plural(r.Rooms, "room"), r.Vocabulary, r.Unit)
	if r.pictures {
		heading = fmt.Sprintf("%s, %s labels", table.Plural(r.Scenes, "picture"), r.Vocabulary)
	}
	if r.Split != "" {
		heading += ", split " + r.Split
	}
	if !r.Complete {
		heading += " (lower bounds: the scenes are incomplete)"
	}
	tables := slices.Concat(r.datasetTables(top), []table.Table{{Title: heading}, r.classTable(top)}, r.pairTables(top))
	if r.Questions > 0 {
		tables = append(tables, r.typeTable())
	}
	for _, attribute := range []string{"color", "shape", "size"} {
		if t := r.attributeTable(attribute, top); len(t.Rows) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

func (r *Result) classTable(top int) table.Table {
	t := table.Table{Title: "Most frequent classes", Header: []string{"class", r.UnitName() + "s", "frequency"}}
	for _, c := range r.Classes {
		t.Add(c.Label, table.Count(c.Count), table.Percent(c.Frequency))
	}
	return t.Top(top)
}

// pairTables ranks the pairs that are common enough for their ratios to mean something.
func (r *Result) pairTables(top int) []table.Table {
	frequency := lo.SliceToMap(r.Classes, func(c stats.ClassFrequency) (string, float64) { return c.Label, c.Frequency })
	least := max(2, (r.Units()+49)/50)
	pairs := slices.DeleteFunc(slices.Clone(r.Pairs), func(p stats.ClassPair) bool { return p.Both < least })
	rank := func(title string, key func(stats.ClassPair) float64) table.Table {
		t := table.Table{
			Title:  fmt.Sprintf("%s (together in at least %s)", title, table.Plural(least, r.UnitName())),
			Header: []string{"A", "B", "both", "P(B|A)", "P(B)", "lift"},
		}
		ranked := slices.Clone(pairs)
		slices.SortStableFunc(ranked, func(a, b stats.ClassPair) int { return cmp.Compare(key(b), key(a)) })
		for _, p := range ranked {
			t.Add(p.A, p.B, table.Count(p.Both), table.Percent(p.Conditional), table.Percent(frequency[p.B]), fmt.Sprintf("%.2f", p.Lift))
		}
		return t.Top(top)
	}
	if len(pairs) == 0 {
		return nil
	}
	// Ranked by P(B|A) alone, every row would be "anything, floor".
	byGain := rank("Where A most raises the chance of B", func(p stats.ClassPair) float64 { return p.Conditional - frequency[p.B] })
	// Lift is symmetric, so each pair is shown once, with the rarer class as A.
	pairs = slices.DeleteFunc(pairs, func(p stats.ClassPair) bool {
		return cmp.Or(cmp.Compare(frequency[p.A], frequency[p.B]), strings.Compare(p.A, p.B)) > 0
	})
	return []table.Table{byGain, rank("Highest lift", func(p stats.ClassPair) float64 { return p.Lift })}
}

func (r *Result) typeTable() table.Table {
	t := table.Table{Title: "Types of " + table.Plural(r.Questions, "question"), Header: []string{"type", "questions", "share"}}
	for _, s := range r.Types {
		t.Add(s.Type, table.Count(s.N), table.Percent(s.Share))
	}
	return t
}

func (r *Result) attributeTable(attribute string, top int) table.Table {
	t := table.Table{
		Title:  fmt.Sprintf("Top-%d ratio of answers on %s", r.TopK, attribute),
		Header: []string{"class", "n", "ratio", "most common values"},
	}
	trivial := false
	for _, a := range r.Attributes {
		if a.Attribute != attribute {
			continue
		}
		values := lists.Map(a.Top, func(v stats.ValueCount) string { return fmt.Sprintf("%s (%s)", v.Value, table.Count(v.Count)) })
		ratio := table.Percent(a.Ratio)
		if a.N <= r.TopK {
			ratio, trivial = "-", trivial || top == 0 || len(t.Rows) < top
		}
		t.Add(a.Label, table.Count(a.N), ratio, strings.Join(values, ", "))
	}
	if trivial {
		t.Notes = append(t.Notes, fmt.Sprintf("-: with n of %d or less the ratio is always 100%%.", r.TopK))
	}
	return t.Top(top)
}

// Rows returns the result's lists as rows whose "table" column says which each is from.
func (r *Result) Rows() []any {
	type origin struct {
		V          int        `json:"v"`
		Table      string     `json:"table"`
		Vocabulary string     `json:"vocabulary"`
		Unit       stats.Unit `json:"unit,omitempty"`
		TopK       int        `json:"top_k,omitempty"`
	}
	var rows []any
	for _, class := range r.Classes {
		rows = append(rows, struct {
			origin
			stats.ClassFrequency
		}{origin{r.V, "classes", r.Vocabulary, r.Unit, 0}, class})
	}
	for _, pair := range r.Pairs {
		rows = append(rows, struct {
			origin
			stats.ClassPair
		}{origin{r.V, "pairs", r.Vocabulary, r.Unit, 0}, pair})
	}
	for _, d := range r.Datasets {
		for _, class := range d.Classes {
			rows = append(rows, struct {
				origin
				Dataset string `json:"dataset"`
				ClassShare
			}{origin{r.V, "datasets", r.Vocabulary, r.Unit, 0}, d.Name, class})
		}
	}
	for _, share := range r.Types {
		rows = append(rows, struct {
			origin
			TypeShare
		}{origin{r.V, "types", r.Vocabulary, "", 0}, share})
	}
	for _, attribute := range r.Attributes {
		rows = append(rows, struct {
			origin
			Attribute
		}{origin{r.V, "attributes", r.Vocabulary, "", r.TopK}, attribute})
	}
	return rows
}
