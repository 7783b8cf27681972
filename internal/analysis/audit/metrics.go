package audit

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A tally gathers the outcomes of some items, by room.
type tally struct{ learner, constant, context, contradicted stats.Sample }

func (t *tally) add(item *Item) {
	room := item.probe.RoomID()
	if item.hasScene {
		t.contradicted.Add(room, lo.Ternary(item.Verdict == check.Contradicted, 1.0, 0), 1)
	}
	if item.GuessCredit == nil {
		return
	}
	t.learner.Add(room, *item.GuessCredit, 1)
	t.constant.Add(room, item.constantCredit, 1)
	if item.hasScene {
		t.context.Add(room, item.contextCredit, 1)
	}
}

var blindKeys = []string{"blind_accuracy", "learner_accuracy", "constant_accuracy"}

func share(s *stats.Sample) score.Metric {
	e := s.Estimate(stats.Mean, stats.Proportion)
	return score.Metric{Value: 100 * e.Value, Low: 100 * e.Low, High: 100 * e.High, N: e.N, Rooms: e.Rooms}
}

// summarize computes the metrics. Whichever guesser is better overall gives blind_accuracy in every
// breakdown too, since the better of two in each small part would flatter guessing.
func (r *Result) summarize() {
	var all tally
	parts := map[[2]string]*tally{}
	for i := range r.Items {
		all.add(&r.Items[i])
		for tag, value := range r.Items[i].probe.Tags {
			key := [2]string{tag, value}
			if parts[key] == nil {
				parts[key] = new(tally)
			}
			parts[key].add(&r.Items[i])
		}
	}
	better := "constant_accuracy"
	if share(&all.learner).Value > share(&all.constant).Value {
		better = "learner_accuracy"
	}
	metrics := func(t *tally) score.Metrics {
		m := score.Metrics{"learner_accuracy": share(&t.learner), "constant_accuracy": share(&t.constant), "contradicted": share(&t.contradicted)}
		if r.Counts.Checkable == 0 { // a 0 would pass for a clean set
			m["contradicted"] = share(new(stats.Sample))
		}
		m["blind_accuracy"] = m[better]
		if context := share(&t.context); context.N > 0 {
			m["context_accuracy"] = context
		}
		return m
	}
	r.Metrics, r.By = metrics(&all), map[string]map[string]score.Metrics{}
	for key, t := range parts {
		if r.By[key[0]] == nil {
			r.By[key[0]] = map[string]score.Metrics{}
		}
		r.By[key[0]][key[1]] = metrics(t)
	}
}

// Tables lays the audit out for people, with at most top of the contradicted labels.
func (r *Result) Tables(top int) []table.Table {
	c := r.Counts
	title := fmt.Sprintf("Audit of %s: %s checkable, %s contradicted, %s doubtful",
		table.Plural(len(r.Items), "label"), table.Count(c.Checkable), table.Count(c.Contradicted), table.Count(c.Doubtful))
	keys, notes := []string{"contradicted"}, []string(nil)
	if n := r.Metrics["contradicted"].N; c.Checkable < n {
		notes = append(notes, fmt.Sprintf("contradicted is a lower bound: it is a share of %s, of which %s could be checked", table.Plural(n, "label"), table.Count(c.Checkable)))
	}
	if c.NotGuessed < len(r.Items) {
		keys = append(keys, blindKeys...)
		notes = append(notes, fmt.Sprintf("blind_accuracy is the better of a learner trained on other rooms and always answering %q", r.Constant))
	}
	if slices.ContainsFunc(r.probes, func(p record.Probe) bool { return p.Form == record.NumberForm }) {
		notes = append(notes, "a number earns its relative accuracy, as in mra, and every question counts alike")
	}
	if r.Metrics["learner_accuracy"].High < r.Metrics["constant_accuracy"].Low {
		notes = append(notes, "the learner falls below that where answers are balanced: holding a room out tips the rest against it")
	}
	if _, measured := r.Metrics["context_accuracy"]; measured {
		keys = append(keys, "context_accuracy")
		notes = append(notes, "context_accuracy is a learner that also knows the room's type and its other classes, but not the thing asked about")
	}
	tables := []table.Table{summary.Metrics(title, r.Metrics, keys, append(notes, "signature: "+r.Signature)...)}
	if r.Harder != nil {
		tables = append(tables, r.Harder.table(len(r.Items)-c.NotGuessed))
	}
	tables = slices.Concat(tables, r.unseenTables(), r.geometryTables(top))
	if c.Contradicted == 0 || top == 0 {
		return tables
	}
	listed := itemTable("Contradicted labels", r.Contradictions, top)
	matches := lo.CountValuesBy(r.Contradictions, func(item Item) string { return item.Match })
	if matches[""] < c.Contradicted {
		listed.Notes = append(listed.Notes, fmt.Sprintf(`"no" about something annotated: %d by that very label, %d by a synonym, %d by a kind of it`,
			matches["label"], matches["synonym"], matches["kind"]))
	}
	return append(tables, listed)
}
