package score

import (
	"fmt"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/protocol"
	"github.com/sceneprobe/sceneprobe/score/text"
)

// quirks warns of each of the protocol's quirks that changed this result. It finds out by scoring
// once more without it, and watching the metrics that each item has on its own.
func quirks(r *run) []*tally {
	items, t := r.graded(textForm), &tally{}
	if len(r.protocol.Quirks) == 0 || len(items) == 0 {
		return nil
	}
	with := r.watch(r.protocol, items)
	for _, quirk := range r.protocol.Quirks {
		mended := r.protocol
		quirk.Without(&mended)
		if changed, effects := difference(with, r.watch(mended, items)); changed > 0 {
			t.warn("protocol %s: %s. That changed %s: %s", r.protocol.Name, quirk.Says, table.Plural(changed, "item"), effects)
		}
	}
	return []*tally{t}
}

var watched = [...]string{"em", "em_refined", "rouge_l"}

func (r *run) watch(p protocol.Protocol, items []*item) [][len(watched)]float64 {
	values := make([][len(watched)]float64, len(items))
	for i, it := range items {
		var m protocol.Match
		if p.Match != nil {
			m = r.match(p, it)
		}
		values[i] = [...]float64{oneIf(m.Exact), oneIf(m.Refined), text.RougeL(p.Candidate(r.textOf(it)), lists.Map(it.Answers, p.Reference))}
	}
	return values
}

func difference(with, without [][len(watched)]float64) (changed int, effects string) {
	var parts []string
	for k, key := range watched {
		a, b, moved := 0.0, 0.0, false
		for i := range with {
			a, b, moved = a+with[i][k], b+without[i][k], moved || with[i][k] != without[i][k]
		}
		if scale := 100 / float64(len(with)); moved {
			parts = append(parts, fmt.Sprintf("%s is %.2f and would be %.2f", key, scale*a, scale*b))
		}
	}
	for i := range with {
		if with[i] != without[i] {
			changed++
		}
	}
	return changed, strings.Join(parts, "; ")
}
