package summary

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/score"
)

// P writes a metric's p-value, or a dash where it was not tested.
func P(m score.Metric) string {
	if !m.Tested {
		return "-"
	}
	return pValue(m.P)
}

// sightNotes gives the tests behind a verdict, where the metrics that they concern are shown.
func sightNotes(r *score.Result, shown []string) (notes []string) {
	for _, key := range []string{score.Sight, score.SceneGain} {
		if m := r.Metrics[key]; m.Tested && slices.Contains(shown, key) {
			notes = append(notes, fmt.Sprintf("%s against 0, which any blind guesser expects: p %s", key, P(m)))
			break
		}
	}
	if c := r.Context; c != nil && slices.Contains(shown, score.Sight) {
		notes = append(notes, fmt.Sprintf("sight minus the context guesser's %s: %s, p %s",
			Number(c.Sight.Value), WithInterval(c.Difference.Metric), pValue(c.Difference.P)))
	}
	return notes
}
