package benchmark

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
)

// exportSets is the benchmark's export. Of a file of several sets, it leaves out with a warning those that its
// files cannot hold whole. Where it can hold none, the export itself says why.
func (b benchmark) exportSets(path string, probes []record.Probe, o ExportOptions) ([]Exported, error) {
	if b.holds == nil {
		return b.export(path, probes, o)
	}
	var kept []record.Probe
	var left []string
	for _, set := range record.Sets(probes) {
		if own := set.Of(probes); slices.ContainsFunc(own, func(p record.Probe) bool { return !b.holds(&p) }) {
			left = append(left, set.Name)
		} else {
			kept = append(kept, own...)
		}
	}
	if len(kept) == 0 || len(left) == 0 {
		return b.export(path, probes, o)
	}
	files, err := b.export(path, kept, o)
	if err != nil {
		return nil, err
	}
	notes := []string{fmt.Sprintf("%s lacks the sets that %s cannot hold: %s. Export to scanqa to ask them all, or score its answers with Options.Partial",
		path, o.Format, strings.Join(left, ", "))}
	if files[0].notes != nil {
		notes = append(notes, *files[0].notes...)
	}
	files[0].notes = &notes
	return files, nil
}
