package audit

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// Tables lays the audit out for people, with at most top of the contradicted labels.
func (r *Result) Tables(top int) []table.Table {
	c := r.Counts
	title := fmt.Sprintf("Audit of %s: %s checkable, %s contradicted, %s doubtful",
		table.Plural(len(r.Items), "label"), table.Count(c.Checkable), table.Count(c.Contradicted), table.Count(c.Doubtful))
	overall := summary.Metrics(title, r.Metrics, []string{"contradicted", "blind_accuracy", "learner_accuracy", "constant_accuracy"},
		fmt.Sprintf("blind_accuracy is the better of a learner trained on other rooms and always answering %q", r.Constant),
		"signature: "+r.Signature)
	if r.Metrics["learner_accuracy"].High < r.Metrics["constant_accuracy"].Low {
		overall.Notes = slices.Insert(overall.Notes, 1, "the learner falls below that where answers are balanced: holding a room out tips the rest against it")
	}
	if c.Contradicted == 0 || top == 0 {
		return []table.Table{overall}
	}
	listed := table.Table{Title: "Contradicted labels", Header: []string{"scene", "question", "label", "evidence"}}
	for _, item := range r.Contradictions[:min(top, c.Contradicted)] {
		listed.Add(item.SceneID, item.Question, item.Label, item.Evidence)
	}
	if more := c.Contradicted - top; more > 0 {
		listed.Notes = append(listed.Notes, fmt.Sprintf("and %s more; --items FILE and --json list them all", table.Count(more)))
	}
	matches := lo.CountValuesBy(r.Contradictions, func(item Item) string { return item.Match })
	if matches[""] < c.Contradicted {
		listed.Notes = append(listed.Notes, fmt.Sprintf(`"no" about something annotated: %d by that very label, %d by a synonym, %d by a kind of it`,
			matches["label"], matches["synonym"], matches["kind"]))
	}
	return []table.Table{overall, listed}
}
