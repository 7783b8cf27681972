package score

import (
	"errors"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
)

// Item is one answered probe and how it fared.
type Item struct {
	Probe  *record.Probe
	Reply  string // as the model gave it
	Answer string // extracted from the reply; empty where there is none
	// Judged is false where the truth is not known, for a repeat, and for a description. Otherwise Credit
	// says how right the answer is, from 0 to 1. Free text is judged by its meaning, whatever the protocol.
	Judged bool
	Credit float64
	// Mark is a judge's, from 1 to 5, or 0 where there is none.
	Mark int
	// Grounded is that of the [record.Answer].
	Grounded *bool
	// Set names the one of a [Custom] metric's Sets that is being reduced.
	Set string
	// FalseClaims are the parts of a description's Answer that its scan contradicts, in order.
	FalseClaims []FalseClaim
	// Faults names the ways in which it failed, such as "wrong answer" or "inconsistent".
	Faults []string
	// Metrics holds the item's own value of each metric, times 100. A group's metrics and faults are on its original.
	Metrics map[string]float64
}

// Items returns the answered probes in their order. A result that was read from JSON has none.
func (r *Result) Items() []Item {
	if r.run == nil {
		return nil
	}
	items, _ := r.run.publish()
	own := map[string]Item{}
	for _, set := range r.Sets {
		for _, it := range set.Items() {
			own[it.Probe.ID] = it
		}
	}
	for i := range items {
		if it, ok := own[items[i].Probe.ID]; ok {
			items[i].Metrics, items[i].Faults = it.Metrics, it.Faults
		}
	}
	return items
}

// publish returns the items as callers see them, in order and by their source.
func (r *run) publish() ([]Item, map[*item]*Item) {
	items, of := make([]Item, len(r.items)), make(map[*item]*Item, len(r.items))
	for i, it := range r.items {
		items[i], of[it] = Item{Probe: it.Probe, Reply: it.reply.Answer, Answer: it.answer, Mark: it.reply.Mark, Grounded: it.reply.Grounded, Metrics: map[string]float64{}}, &items[i]
	}
	for _, t := range r.tallies {
		for _, v := range t.verdicts {
			for k, m := range t.measures {
				of[v.item].note(&t.about[k], 100*m.of(v.stats))
			}
		}
	}
	parallel.For(len(items), func(i int) { items[i].judge(r.items[i]) })
	return items, of
}

// note keeps the item's value of a metric. A group with several variants shows its first pair. Of two
// metrics with one fault the later decides, as hr_verified does over hr_random.
func (out *Item) note(d *Descriptor, value float64) {
	if _, taken := out.Metrics[d.Key]; taken {
		return
	}
	out.Metrics[d.Key] = value
	out.Faults = slices.DeleteFunc(out.Faults, func(fault string) bool { return fault == d.Fault })
	if d.Fault != "" && (d.Better == Higher && value == 0 || d.Better == Lower && value == 100) {
		out.Faults = append(out.Faults, d.Fault)
	}
}

func (out *Item) judge(it *item) {
	if out.Judged, out.FalseClaims = it.hasCredit(), it.falseClaims(); out.Judged {
		out.Credit = it.credit()
	}
	switch {
	case len(out.FalseClaims) > 0:
		out.Faults = append(out.Faults, "false claim")
	case !out.Judged || it.right():
	case it.form.fault != nil:
		out.Faults = append(out.Faults, it.form.fault(it))
	default:
		out.Faults = append(out.Faults, "wrong answer")
	}
}

// WriteItems writes a row for each item: its id, the answer extracted from the reply, and its metrics
// under their keys. The file is JSONL, CSV or Parquet by its extension.
func (r *Result) WriteItems(path string) error {
	if r.run == nil {
		return errors.New("a result that was read from JSON has no items; score the answers again")
	}
	keys := r.Keys()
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
