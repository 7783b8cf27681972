package benchmark

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// Exclude leaves out the questions whose ids a file lists, one a line, as VSI-Bench's pruned_ids.txt does.
// A run on the whole set can still be scored: its answers to those questions are passed over.
func (q *Questions) Exclude(path string) error {
	text, err := fileio.ReadText(path)
	if err != nil {
		return err
	}
	known, listed := idSet(slices.Concat(q.whole, q.Probes)), map[string]bool{}
	for i, line := range strings.Split(strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\r", "\n"), "\n") {
		id := strings.TrimSpace(line)
		if id == "" {
			continue
		}
		if listed[id] = true; !known[id] {
			return fileio.Errorf(path, i+1, "%.60q is the id of no question; list one id a line, from the same version of the questions", id)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(q.Probes), func(p record.Probe) bool { return listed[p.ID] })
	if len(listed) == 0 || len(kept) == 0 {
		return fmt.Errorf("%s: lists %d ids, which leaves %d of %d questions; list only those to leave out", path, len(listed), len(kept), len(q.Probes))
	}
	q.keepWhole()
	q.Probes = kept
	return nil
}

// keepWhole remembers the questions before they are first narrowed to a subset.
func (q *Questions) keepWhole() {
	if q.whole == nil {
		q.whole = q.Probes
	}
}

func idSet(probes []record.Probe) map[string]bool {
	return lo.SliceToMap(probes, func(p record.Probe) (string, bool) { return p.ID, true })
}

// withinSubset turns the answers to the whole set into answers to the subset.
func (q *Questions) withinSubset(answers []record.Answer) []record.Answer {
	if q.whole == nil {
		return answers
	}
	known, kept := idSet(q.whole), idSet(q.Probes)
	answers = slices.DeleteFunc(answers, func(a record.Answer) bool { return known[a.ID] && !kept[a.ID] })
	whole, subset := record.Hash(q.whole), record.Hash(q.Probes)
	for i := range answers {
		if answers[i].ProbesHash == whole {
			answers[i].ProbesHash = subset
		}
	}
	return answers
}
