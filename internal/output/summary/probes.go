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
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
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
	// Guessers is nil where there is no short answer to guess.
	Guessers *Guessers `json:"guessers,omitempty"`
}

// Guessers says what the reference models that do not look earn on a set.
type Guessers struct {
	Probes  int  `json:"probes"`  // how many they were asked
	Sampled bool `json:"sampled"` // the set is large, and those are a sample
	// Metrics holds blind_accuracy and, with scenes, context_accuracy and context_sight where there is one.
	Metrics score.Metrics `json:"metrics"`
}

func (g *Guessers) table() table.Table {
	t := Metrics("What guessing earns (reference models)", g.Metrics, slices.Sorted(maps.Keys(g.Metrics)), "blind sees the question alone")
	if len(g.Metrics) > 1 {
		t.Notes[0] += "; context also knows the room's type and its other classes"
	}
	if rooms := g.Metrics["blind_accuracy"].Rooms; rooms < stats.MinRooms {
		t.Notes = append(t.Notes, "with only "+table.Plural(rooms, "room")+" to learn from, these say little")
	}
	if g.Sampled {
		t.Notes = append(t.Notes, "on a sample of "+table.Plural(g.Probes, "probe")+"; run and score give the figures for all")
	}
	return t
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

// Tables returns what was written, by type, what was skipped, by reason, and what guessing earns.
func (s ProbeSummary) Tables() []table.Table {
	title := fmt.Sprintf("Wrote %s: %s", s.Output, table.Plural(s.Probes, "probe"))
	if s.Groups != s.Probes {
		title += " in " + table.Plural(s.Groups, "group")
	}
	tables := []table.Table{counts(title, s.Types)}
	if len(s.Skipped) > 0 {
		tables = append(tables, counts("Left out", s.Skipped))
	}
	if s.Guessers != nil {
		tables = append(tables, s.Guessers.table())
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
