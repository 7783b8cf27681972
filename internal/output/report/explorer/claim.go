package explorer

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/score"
)

// A claim is a part of a description that the annotation contradicts.
type claim struct {
	// Start and End count UTF-16 units, as the script does.
	Start   int    `json:"start"`
	End     int    `json:"end"`
	Why     string `json:"why"`
	Objects []int  `json:"objects,omitempty"`
}

// checkDescription returns a description, without any thinking before it, and its false claims in order.
func checkDescription(it score.Item, o Options) reply {
	r := reply{Text: it.Answer}
	if o.Scenes == nil || o.Scenes.Scene(it.Probe.SceneID) == nil || strings.TrimSpace(r.Text) == "" {
		return r
	}
	graph := relations.New(o.Scenes.Scene(it.Probe.SceneID), relations.Options{Lexicon: o.Lexicon})
	findings := check.Check(graph, r.Text)
	units := func(offset int) int { return len(utf16.Encode([]rune(r.Text[:offset]))) }
	for _, f := range slices.Concat(findings.Mentions, findings.Claims) {
		if f.Verdict == check.Contradicted {
			r.Verdict, r.Claims = wrong, append(r.Claims, claim{units(f.Start), units(f.End), f.Evidence, f.Objects})
		}
	}
	slices.SortStableFunc(r.Claims, func(a, b claim) int { return cmp.Compare(a.Start, b.Start) })
	return r
}
