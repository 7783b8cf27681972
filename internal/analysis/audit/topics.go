package audit

import (
	"fmt"
	"slices"

	"github.com/mattn/go-runewidth"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
)

// ambiguousMatch is the [Finding.Match] of a question in which "the" precedes a name that fits several objects.
const ambiguousMatch = "ambiguous"

// Agreement counts how the labels of one topic fare against the boxes.
type Agreement struct {
	Topic     question.Property `json:"topic"`
	Agree     int               `json:"agree"`
	Disagree  int               `json:"disagree"`
	Ambiguous int               `json:"ambiguous"`
	Unchecked int               `json:"unchecked"`
}

var geometricTopics = []question.Property{question.Count, question.Size, question.Distance, question.Nearest, question.Direction}

// tallyGeometry fills in Geometry and Ambiguous, if anything but a count is asked of the boxes.
func (r *Result) tallyGeometry() {
	all := make([]Agreement, len(geometricTopics))
	for _, item := range r.Items {
		at := slices.Index(geometricTopics, item.Topic)
		if at < 0 || !item.hasScene {
			continue
		}
		a := &all[at]
		a.Topic = item.Topic
		switch item.Verdict {
		case check.Supported:
			a.Agree++
		case check.Contradicted:
			a.Disagree++
		case doubtful:
			a.Ambiguous++
			r.Ambiguous = append(r.Ambiguous, item)
		case check.NotCheckable:
			a.Unchecked++
		}
	}
	all = slices.DeleteFunc(all, func(a Agreement) bool { return a.Topic == "" })
	if slices.ContainsFunc(all, func(a Agreement) bool { return a.Topic != question.Count }) {
		r.Geometry = all
	}
}

// geometryTables lays out Geometry, and at most top of Ambiguous.
func (r *Result) geometryTables(top int) []table.Table {
	if r.Geometry == nil {
		return nil
	}
	counts := table.Table{Title: "Labels against the boxes", Header: []string{"topic", "agree", "disagree", "ambiguous", "unchecked"}}
	for _, a := range r.Geometry {
		counts.Add(string(a.Topic), a.Agree, a.Disagree, a.Ambiguous, a.Unchecked)
	}
	counts.Notes = []string{fmt.Sprintf("a size agrees within %d cm and a distance within %.2f m; an ambiguous question says \"the\" of a name that fits several objects", sizeSlack, distanceSlack)}
	if len(r.Ambiguous) == 0 || top == 0 {
		return []table.Table{counts}
	}
	return []table.Table{counts, itemTable("Ambiguous references", r.Ambiguous, top)}
}

// itemTable lists at most top items.
func itemTable(title string, items []Item, top int) table.Table {
	t := table.Table{Title: title, Header: []string{"scene", "question", "label", "evidence"}}
	for _, item := range items[:min(top, len(items))] {
		t.Add(item.SceneID, item.Question, item.Label, runewidth.Truncate(item.Evidence, 100, "..."))
	}
	if more := len(items) - top; more > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("and %s more; --items FILE and --json list them all", table.Count(more)))
	}
	return t
}
