package relations

import (
	_ "embed" // the table of usual sizes

	"github.com/sceneprobe/sceneprobe/scene"
)

// compare judges a comparison of a with b, which may be nil.
func (g *Graph) compare(a *scene.Object, relation string, b *scene.Object) Verdict {
	switch {
	case b == nil || a.Size().Len() == 0 || b.Size().Len() == 0:
		return Unknown
	case a == b:
		return No
	case relation == "shorter" || relation == "smaller":
		a, b = b, a
	}
	t := &limits
	var v Verdict
	if relation == "taller" || relation == "shorter" {
		// A scan often misses an object's legs, and people may mean the higher top, so a plain verdict
		// needs both the heights and the tops.
		ha, hb := max(a.Size()[2], thinnest), max(b.Size()[2], thinnest)
		v = min(t.TallerRatio.atLeast(ha/hb), plainIf(min(ha-hb, a.Max[2]-b.Max[2])+slack >= t.TallerLead))
		if a.Max[2] > b.Max[2]+slack {
			v = max(v, BarelyNo)
		}
	} else {
		byVolume, byDiagonal := t.LargerVolume.atLeast(bulk(a)/bulk(b)), t.LargerDiagonal.atLeast(a.Size().Len()/b.Size().Len())
		if v = min(byVolume, byDiagonal); max(byVolume, byDiagonal).Holds() {
			v = max(v, BarelyNo)
		}
	}
	if g.lexicon.Unreliable(a.Label) || g.lexicon.Unreliable(b.Label) { // the box may hold several objects
		return min(max(v, BarelyNo), BarelyYes)
	}
	return v
}

func bulk(o *scene.Object) float64 {
	long, short := sides(o)
	return max(long, thinnest) * max(short, thinnest) * max(o.Size()[2], thinnest)
}
