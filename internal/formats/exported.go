package formats

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
)

// Placeholder stands in an export where the truth is unknown, since loops fail on an empty list of answers.
const Placeholder = "unknown"

// WithoutTwins keeps the first probe with each input, and gives it the truth if any twin knows it.
func WithoutTwins(probes []record.Probe) []record.Probe {
	out, first := make([]record.Probe, 0, len(probes)), make(map[input]int, len(probes))
	for _, p := range probes {
		in := inputOf(&p)
		if at, seen := first[in]; !seen {
			first[in] = len(out)
			out = append(out, p)
		} else if kept := &out[at]; len(kept.Answers) == 0 {
			kept.Answers, kept.Objects, kept.ObjectNames = p.Answers, p.Objects, p.ObjectNames
		}
	}
	return out
}

// DropPlaceholders makes the truth unknown again where an export wrote [Placeholder].
func DropPlaceholders(f *QuestionFile) error {
	dropped := 0
	for i := range f.Probes {
		if p := &f.Probes[i]; slices.Equal(p.Answers, []string{Placeholder}) {
			p.Answers = nil
			dropped++
		}
	}
	if dropped > 0 {
		f.warnf("%d questions have an export's placeholder %q for an answer, so their truth is unknown; "+
			"for pairs and groups, score against the probe file", dropped, Placeholder)
	}
	return nil
}
