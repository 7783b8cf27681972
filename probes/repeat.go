package probes

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
)

// WithRepeats adds the repeat control: after each group, its original once more, unchanged. A model
// that disagrees with itself gets a low hallucination rate for the wrong reason, and this shows it.
func WithRepeats(probes []record.Probe) []record.Probe {
	out := make([]record.Probe, 0, 2*len(probes))
	start := 0
	for end := 1; end <= len(probes); end++ {
		if end < len(probes) && probes[end].Group == probes[start].Group {
			continue
		}
		group := probes[start:end]
		out, start = append(out, group...), end
		if slices.ContainsFunc(group, func(p record.Probe) bool { return p.Role == record.Repeat }) {
			continue
		}
		for _, p := range group {
			if p.Role == record.Original {
				p.ID, p.Role = p.ID+"/repeat", record.Repeat
				out = append(out, p)
			}
		}
	}
	return out
}
