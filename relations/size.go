package relations

import (
	_ "embed" // the table of usual sizes
	"strconv"
	"strings"
	"sync"

	"github.com/sceneprobe/sceneprobe/scene"
)

const large, small = "large", "small"

// sizeTable is written by TestSizeTableIsTheMeasurement.
//
//go:embed sizes.tsv
var sizeTable string

// usualSizes gives the median diagonal of each class's boxes, in metres.
var usualSizes = sync.OnceValue(func() map[string]float64 {
	sizes := map[string]float64{}
	for line := range strings.Lines(sizeTable) {
		class, cell, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if diagonal, err := strconv.ParseFloat(cell, 64); err == nil {
			sizes[class] = diagonal
		}
	}
	return sizes
})

// manySized lists classes that are made in many sizes. In any other, an odd box more often comes
// from a partial scan or a loose annotation.
var manySized = []string{
	"table", "desk", "couch", "bed", "cabinet", "shelf", "bookshelf", "dresser", "refrigerator", "tv", "picture",
	"mirror", "whiteboard", "window", "trash can", "recycling bin", "box", "rug", "plant", "printer",
}

// SizeRatio returns the diagonal of o's box over its class's median, or 0 if that is not known.
func (g *Graph) SizeRatio(o *scene.Object) float64 {
	usual := usualSizes()[g.lexicon.Class(o.Label)]
	if usual == 0 || g.lexicon.Unreliable(o.Label) {
		return 0
	}
	return o.Diagonal() / usual
}

func (g *Graph) size(o *scene.Object) Attribute {
	for _, value := range [...]string{large, small} {
		if v := g.judgeSize(o, value); v.Holds() {
			return Attribute{value, v == Yes}
		}
	}
	return Attribute{}
}

func (g *Graph) judgeSize(o *scene.Object, value string) Verdict {
	ratio := g.SizeRatio(o)
	if ratio == 0 || value != large && value != small {
		return Unknown
	}
	if value == small {
		ratio = 1 / ratio
	}
	v := limits.SizeRatio.atLeast(ratio)
	if v == Yes {
		return plainIf(g.isAny(o, manySized))
	}
	return v
}

// thinnest is the least extent that a scan can measure, in metres.
const thinnest = 0.05

// sides returns the longer and the shorter side of o seen from above: its footprint's, or else its box's.
func sides(o *scene.Object) (long, short float64) {
	if o.Footprint != nil || o.Oriented != nil {
		f := o.Plan()
		return f.Length, f.Width
	}
	size := o.Size()
	return max(size[0], size[1]), min(size[0], size[1])
}

// compare judges a comparison of a with b, which may be nil.
func (g *Graph) compare(a *scene.Object, relation string, b *scene.Object) Verdict {
	switch {
	case b == nil || a.Diagonal() == 0 || b.Diagonal() == 0:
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
		ha, hb := max(a.Height(), thinnest), max(b.Height(), thinnest)
		v = min(t.TallerRatio.atLeast(ha/hb), plainIf(min(ha-hb, a.Max[2]-b.Max[2])+slack >= t.TallerLead))
		if a.Max[2] > b.Max[2]+slack {
			v = max(v, BarelyNo)
		}
	} else {
		byVolume, byDiagonal := t.LargerVolume.atLeast(bulk(a)/bulk(b)), t.LargerDiagonal.atLeast(a.Diagonal()/b.Diagonal())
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
	return max(long, thinnest) * max(short, thinnest) * max(o.Height(), thinnest)
}
