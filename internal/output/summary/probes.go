package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

// ProbeSummary describes a probe file that was just written.
type ProbeSummary struct {
	V       int            `json:"v"`
	Output  string         `json:"output"`
	Hash    string         `json:"probes_hash"`
	Probes  int            `json:"probes"`
	Groups  int            `json:"groups"`
	Types   map[string]int `json:"types"`   // originals, by question type
	Skipped map[string]int `json:"skipped"` // by reason
}

// SummarizeProbes counts a set's probes, and what was left out of it.
func SummarizeProbes(output string, set probes.Set) ProbeSummary {
	s := ProbeSummary{V: record.Version, Output: output, Hash: record.Hash(set.Probes), Probes: len(set.Probes),
		Types: map[string]int{}, Skipped: map[string]int{}}
	maps.Copy(s.Skipped, set.Skipped)
	groups := map[string]bool{}
	for i := range set.Probes {
		p := &set.Probes[i]
		if groups[p.Group] = true; p.Role == record.Original && p.Tags[record.TypeTag] != "" {
			s.Types[p.Tags[record.TypeTag]]++
		}
	}
	s.Groups = len(groups)
	return s
}

// Tables returns what was written, by type, and what was skipped, by reason.
func (s ProbeSummary) Tables() []table.Table {
	title := fmt.Sprintf("Wrote %s: %s", s.Output, table.Plural(s.Probes, "probe"))
	if s.Groups != s.Probes {
		title += " in " + table.Plural(s.Groups, "group")
	}
	tables := []table.Table{counts(title, s.Types)}
	if len(s.Skipped) > 0 {
		tables = append(tables, counts("Left out", s.Skipped))
	}
	return tables
}

// Reasons lists what was skipped, as the end of a sentence.
func (s ProbeSummary) Reasons() string {
	var out strings.Builder
	for _, row := range counts("", s.Skipped).Rows {
		fmt.Fprintf(&out, "\n  %s: %s", row[0], row[1])
	}
	return out.String()
}

// counts lists names by falling count.
func counts(title string, n map[string]int) table.Table {
	t := table.Table{Title: title}
	for _, name := range slices.SortedFunc(maps.Keys(n), func(a, b string) int { return cmp.Or(n[b]-n[a], cmp.Compare(a, b)) }) {
		t.Add(name, table.Count(n[name]))
	}
	return t
}
