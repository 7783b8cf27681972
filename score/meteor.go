package score

import (
	"errors"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/score/text"
)

// meteor gives METEOR where its word lists are at hand, and otherwise says how to get them.
func (r *run) meteor(c *corpus) *tally {
	t := &tally{measures: []measure{{"meteor", text.MeteorScore}}}
	if len(c.items) == 0 {
		return t
	}
	m, err := r.Meteor()
	if t.err = err; err != nil {
		return t
	}
	if m == nil {
		t.warn(`no meteor: it needs METEOR's word lists; run "pip install pycocoevalcap" (no Java needed), or give Options.Meteor`)
		return t
	}
	t.set("meteor", m.Hash())
	c.judge(t, func(candidate string, references []string) []float64 {
		if prepare := r.protocol.ForMeteor; prepare != nil {
			candidate, references = prepare(candidate), lists.Map(references, prepare)
		}
		return m.Stats(candidate, references)
	})
	if slices.ContainsFunc(t.verdicts, func(v verdict) bool { return math.IsNaN(v.stats[0]) }) {
		t.err = errors.New("METEOR's cache could not be read while scoring; run the command again, which rebuilds a damaged one")
	}
	return t
}
