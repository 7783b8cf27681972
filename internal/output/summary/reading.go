package summary

import (
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/score"
)

// readingNotes say by which rules the replies were read, and what was removed from them.
func readingNotes(r score.Reading) []string {
	var notes []string
	if len(r.Rules) > 0 {
		notes = append(notes, "replies by rule: "+commonestFirst(r.Rules))
	}
	if len(r.Wrappers) > 0 {
		notes = append(notes, "wrappers removed: "+commonestFirst(r.Wrappers))
	}
	return notes
}

func commonestFirst(counts map[string]int) string {
	names := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(names, func(a, b string) int { return counts[b] - counts[a] })
	for i, name := range names {
		names[i] = table.Count(counts[name]) + " " + name
	}
	return strings.Join(names, ", ")
}
