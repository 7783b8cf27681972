package relations

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	black, white, gray, brown, beige = "black", "white", "gray", "brown", "beige"
	red, orange, yellow, green       = "red", "orange", "yellow", "green"
	blue, purple, pink               = "blue", "purple", "pink"
)

// A swatch is the plainest example of a colour.
type swatch struct {
	name string
	rgb  [3]uint8
}

var swatches = []swatch{
	{black, [3]uint8{22, 22, 24}},
	{white, [3]uint8{240, 240, 238}},
	{gray, [3]uint8{124, 127, 132}},
	{brown, [3]uint8{118, 74, 40}},
	{beige, [3]uint8{216, 198, 160}},
	{red, [3]uint8{190, 34, 36}},
	{orange, [3]uint8{236, 126, 28}},
	{yellow, [3]uint8{234, 208, 48}},
	{green, [3]uint8{48, 138, 62}},
	{blue, [3]uint8{42, 88, 186}},
	{purple, [3]uint8{120, 56, 160}},
	{pink, [3]uint8{240, 150, 182}},
}

// swatchReach is how near a swatch, in each channel, a colour has its name on any object in any room.
const swatchReach = 4

// motley lists classes whose colours vary over their surface, so that their mean says little.
var motley = []string{"picture", "poster", "mirror", "window", "bookshelf", "book", "clothes", "plant", "bulletin board", "bed"}

// ColorNames lists the names that a colour can have.
func ColorNames() []string { return lists.Map(swatches, func(s swatch) string { return s.name }) }

// Swatch returns the plainest example of one of [ColorNames]. An object of that colour, give or take
// 4 in each channel, surely has that name whatever its class and its room's light.
func Swatch(name string) (rgb [3]uint8, ok bool) {
	if s := swatchOf(name); s != nil {
		return s.rgb, true
	}
	return rgb, false
}

func swatchOf(name string) *swatch {
	if i := slices.IndexFunc(swatches, func(s swatch) bool { return s.name == name }); i >= 0 {
		return &swatches[i]
	}
	return nil
}

// NameColor names an sRGB colour as it would look on an object of no particular class, in the light
// of a usual indoor scan.
func NameColor(rgb [3]uint8) string {
	return readColor(rgb, setting{light: usualLight}).Value
}

// reading is a named colour and what else could be said for it.
type reading struct {
	Attribute
	tone  tone
	odds  [len(drabNames)]float64 // all zero for a plain colour
	mixed bool                    // the object has no one colour
}

func readColor(rgb [3]uint8, in setting) reading {
	r := reading{tone: toneOf(rgb)}
	if name := nearSwatch(rgb); name != "" {
		r.Attribute = Attribute{name, true}
		return r
	}
	name, strength := r.tone.hueName()
	if strength >= plainStrength || strength >= 1 && r.tone.chroma() >= vividChroma {
		r.Attribute = Attribute{name, true}
		return r
	}
	r.odds = drabOdds(r.tone.lab, in)
	switch best := slices.Max(r.odds[:]); {
	case strength >= 1:
		r.Value = name
	case r.tone.isBeige():
		r.Value = beige // never sure: people as often say white or brown
	default:
		r.Attribute = Attribute{drabNames[slices.Index(r.odds[:], best)], best >= limits.ColorSure}
	}
	return r
}

func nearSwatch(rgb [3]uint8) string {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= swatchReach }
	for i := range swatches {
		if s := &swatches[i]; near(s.rgb[0], rgb[0]) && near(s.rgb[1], rgb[1]) && near(s.rgb[2], rgb[2]) {
			return s.name
		}
	}
	return ""
}

func (g *Graph) color(b *body) *reading {
	return b.colored.get(func() reading { return g.readObject(b.Object) })
}

// readObject reads the dominant colour, or the mean where no colour dominates.
func (g *Graph) readObject(o *scene.Object) reading {
	rgb, mixed := o.RGB, g.isAny(o, motley)
	if d := o.Dominant; d != nil {
		mixed = mixed || d.Share < limits.MixedShare
		if rgb == nil || d.Share >= limits.DominantShare {
			rgb = &d.RGB
		}
	}
	if rgb == nil {
		return reading{}
	}
	r := readColor(*rgb, g.settingOf(o))
	if plain := r.odds == [len(drabNames)]float64{}; mixed && !plain {
		r.Sure, r.mixed = false, true
	}
	return r
}

func (g *Graph) judgeColor(b *body, name string) Verdict {
	r := g.color(b)
	drab := slices.Index(drabNames[:], name)
	switch {
	case r.Value == "" || swatchOf(name) == nil:
		return Unknown
	case r.Value == name:
		return plainIf(r.Sure)
	case r.mixed, vocab.Strict.Near(r.Value, name), r.tone.hints(name),
		drab >= 0 && r.odds[drab] >= limits.ColorDoubt,
		name == beige && r.odds[slices.Index(drabNames[:], white)] >= limits.ColorDoubt:
		return BarelyNo
	}
	return No
}
