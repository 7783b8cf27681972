package summary

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// FlatScore returns a result as one table with a number in each cell, for programs and spreadsheets.
// The overall rows have no tag. Unless the view names tags, it holds every breakdown.
func FlatScore(r *score.Result, v View) ([]table.Table, error) {
	keys, err := v.keys(r.Keys())
	if err != nil {
		return nil, err
	}
	tags := slices.Sorted(maps.Keys(r.By))
	if len(v.By) > 0 {
		if tags, err = v.tags(r.By); err != nil {
			return nil, err
		}
	}
	if len(v.Metrics) == 0 {
		keys = append(keys, score.ClassRate)
	}
	t := table.Table{Header: []string{"metric", "value", "low", "high", "n", "rooms", "tag", "tag_value", "signature"}}
	add := func(metrics score.Metrics, tag, value string) {
		signature := r.Signature
		if set := r.Sets[value]; set != nil && tag == record.SetTag {
			signature = set.Signature
		}
		for _, key := range keys {
			if m, ok := metrics[key]; ok {
				t.Add(key, plain(m.Value), plain(m.Low), plain(m.High), m.N, m.Rooms, tag, value, signature)
			}
		}
	}
	add(r.Metrics, "", "")
	for _, tag := range tags {
		for _, value := range slices.Sorted(maps.Keys(r.By[tag])) {
			add(r.By[tag][value], tag, value)
		}
	}
	return []table.Table{t}, nil
}

// FlatCompare is [FlatScore] for a comparison: a row for each model and metric.
// A file of several sets adds the column set, which is empty in the rows of the whole.
func FlatCompare(c *score.Comparison, v View) ([]table.Table, error) {
	keys, err := v.keys(c.Keys())
	t := flatComparison(c, keys)
	if len(c.Sets) > 0 {
		t.Header = append(t.Header, "set")
		for i := range t.Rows {
			t.Rows[i] = append(t.Rows[i], "")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Sets)) {
		for _, row := range flatComparison(c.Sets[name], keys).Rows {
			t.Rows = append(t.Rows, append(row, name))
		}
	}
	return []table.Table{t}, err
}

func flatComparison(c *score.Comparison, keys []string) table.Table {
	t := table.Table{Header: []string{"model", "metric", "value", "low", "high", "n", "rooms", "runs", "spread",
		"difference", "difference_low", "difference_high", "p", "signature"}}
	for i, model := range c.Models {
		for _, key := range keys {
			m, ok := model.Metrics[key]
			if !ok {
				continue
			}
			var spread string
			if x, several := model.Spread[key]; several {
				spread = plain(x)
			}
			var change [4]string
			if i > 0 {
				d := c.Differences[i-1].Metrics[key]
				change = [4]string{plain(d.Value), plain(d.Low), plain(d.High), plain(d.P)}
			}
			t.Add(model.Name, key, plain(m.Value), plain(m.Low), plain(m.High), m.N, m.Rooms, model.Runs, spread,
				change[0], change[1], change[2], change[3], c.Signature)
		}
	}
	return t
}

func plain(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}
