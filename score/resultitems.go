package score

import (
	"errors"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// Item is one answered probe and how it fared.
type Item struct {
	Probe  *record.Probe
	Reply  string // as the model gave it
	Answer string // extracted from the reply; empty where there is none
	// Metrics holds the item's own value of each metric, times 100. A group's are on its original.
	Metrics map[string]float64
}

// Items returns the answered probes in their order. A result that was read from JSON has none.
func (r *Result) Items() []Item {
	if r.run == nil {
		return nil
	}
	items := make([]Item, len(r.run.items))
	of := make(map[*item]map[string]float64, len(items))
	for i, it := range r.run.items {
		of[it] = map[string]float64{}
		items[i] = Item{it.Probe, it.reply.Answer, it.answer, of[it]}
	}
	for _, t := range r.run.tallies {
		for _, v := range t.verdicts {
			for _, m := range t.measures {
				if _, taken := of[v.item][m.key]; !taken { // a group with several variants shows its first pair
					of[v.item][m.key] = 100 * m.of(v.stats)
				}
			}
		}
	}
	return items
}

// WriteItems writes a row for each item: its id, the answer extracted from the reply, and its metrics
// under their keys. The file is JSONL, CSV or Parquet by its extension.
func (r *Result) WriteItems(path string) error {
	if r.run == nil {
		return errors.New("a result that was read from JSON has no items; score the answers again")
	}
	keys := r.Metrics.Keys()
	rows := make([]fileio.Row, len(r.run.items))
	for i, scored := range r.Items() {
		row, it := &rows[i], r.run.items[i]
		row.Add("v", resultVersion)
		row.Add("id", it.ID)
		row.Add("group", it.Group)
		row.Add("answer", it.answer)
		if it.rule != "" {
			row.Add("rule", it.rule)
			row.Add("reply", scored.Reply)
		}
		for _, key := range keys {
			if value, ok := scored.Metrics[key]; ok {
				row.Add(key, number(value))
			}
		}
		it.addFindings(row)
	}
	return fileio.WriteRecords(path, rows)
}
