// Package planted holds what the bias analysis measures in generated rooms against what was built into them.
// It stands apart from package rooms, which the tests of earlier stages import.
package planted

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
)

// Table sets each bias of the generated rooms beside what was measured.
func Table(measured *bias.Result) table.Table {
	t := table.Table{Title: "The generator's bias, as planted and as measured", Header: []string{"", "planted", "measured", "of"}}
	for _, b := range rooms.Planted() {
		count, total := observed(b, measured)
		share := "-"
		if total > 0 {
			share = fmt.Sprintf("%.0f%%", 100*float64(count)/float64(total))
		}
		t.Add(b.Description, fmt.Sprintf("%.0f%%", 100*b.Probability), share, total)
	}
	return t
}

func observed(b rooms.Bias, r *bias.Result) (count, total int) {
	for _, c := range r.Classes {
		if c.Label == b.Label {
			total = c.Count
		}
	}
	if b.Kind == rooms.Frequency {
		return total, r.Units()
	}
	for _, p := range r.Pairs {
		if p.A == b.Label && p.B == b.Value {
			return p.Both, total
		}
	}
	for _, a := range r.Attributes {
		for _, top := range a.Top {
			if a.Label == b.Label && a.Attribute == string(b.Kind) && top.Value == b.Value {
				return top.Count, a.N
			}
		}
	}
	return 0, 0
}
