package relations

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
)

const rectangular, square, round, oval, lShaped = "rectangular", "square", "round", "oval", "L-shaped"

// alikeShapes gives what someone else might call an object of each shape.
var alikeShapes = map[string][]string{
	rectangular: {square}, square: {rectangular}, round: {oval}, oval: {round}, lShaped: nil,
}

// People name the shape of a panel as seen from the front, and of the others as seen from above.
var (
	panels      = []string{"door", "window", "whiteboard", "blackboard", "bulletin board", "tv", "monitor", "picture", "poster", "radiator"}
	loosePanels = []string{"mirror", "sign"} // often round, which a box does not show
	blocks      = []string{"bed", "cabinet", "bookshelf", "dresser", "microwave", "computer tower", "tv stand", "keyboard"}
	slabs       = []string{"table", "desk", "counter", "couch", "bench", "ottoman", "rug"}
	vessels     = []string{"trash can", "recycling bin", "stool", "nightstand"} // only points tell their shape
	bending     = []string{"desk", "counter", "couch", "table"}
)

// Limits of the shapes. A disc's hull is π/4 = 0.785 of its footprint.
const (
	panelDepth   = 0.35 // metres; a deeper box is that of a panel turned askew
	slabDepth    = 1.4  // metres; a wider box may hold a bent or turned piece
	bentDepth    = 1.2  // metres; an L is at least this wide
	leastOutline = 0.5  // metres; a narrower footprint has too few samples to show its corners
	bedDepth     = 2    // metres

	discHullLow, discHullHigh = 0.72, 0.83
	squareHull                = 0.88
	notch                     = 0.12 // Hull less Fill
	bentFill                  = 0.68
)

func (g *Graph) shape(o *scene.Object) Attribute {
	label := strings.ToLower(o.Label)
	long, short := sides(o)
	switch {
	case strings.HasPrefix(label, "round "):
		return Attribute{round, true}
	case strings.HasPrefix(label, "l-shaped "), strings.HasPrefix(label, "l shaped "):
		return Attribute{lShaped, true}
	case long < thinnest || g.lexicon.Unreliable(o.Label):
		return Attribute{}
	case g.isAny(o, panels), g.isAny(o, loosePanels):
		height := max(o.Height(), thinnest)
		shape := byAspect(max(long/height, height/long))
		shape.Sure = shape.Sure && shape.Value == rectangular && short <= panelDepth && g.isAny(o, panels)
		return shape
	case g.isAny(o, blocks):
		return oblong(long, short, bedDepth)
	case o.Footprint != nil && short >= leastOutline && (g.isAny(o, slabs) || g.isAny(o, vessels)):
		return g.outline(o)
	case g.isAny(o, slabs):
		// A box with equal sides holds a round table as often as a square one.
		return oblong(long, short, slabDepth)
	}
	return Attribute{}
}

// byAspect names a rectangle by the ratio of its longer side to its shorter.
func byAspect(ratio float64) Attribute {
	v := limits.Oblong.atLeast(ratio)
	if v <= BarelyNo {
		return Attribute{square, v == No}
	}
	return Attribute{rectangular, v == Yes}
}

// oblong says only whether a box no deeper than depth is plainly rectangular.
func oblong(long, short, depth float64) Attribute {
	if shape := byAspect(long / max(short, thinnest)); shape == (Attribute{rectangular, true}) && short <= depth {
		return shape
	}
	return Attribute{}
}

// outline names the shape of a footprint.
func (g *Graph) outline(o *scene.Object) Attribute {
	f := o.Footprint
	shape := byAspect(f.Length / max(f.Width, thinnest))
	notched := f.Hull-f.Fill >= notch
	switch {
	case notched && f.Fill <= bentFill && f.Width >= bentDepth && g.isAny(o, bending):
		return Attribute{lShaped, !g.lexicon.IsA(o.Label, "table")}
	case f.Hull >= squareHull:
		return shape
	case f.Hull < discHullLow || f.Hull > discHullHigh || notched || g.isAny(o, []string{"couch", "desk", "counter", "bench"}):
		return oblong(f.Length, f.Width, slabDepth)
	case shape.Value == square:
		return Attribute{round, shape.Sure}
	}
	return Attribute{Value: oval} // or a rectangle whose corners the scan missed
}

func (g *Graph) judgeShape(o *scene.Object, value string) Verdict {
	shape := g.shape(o)
	_, known := alikeShapes[value]
	switch {
	case !known || shape.Value == "":
		return Unknown
	case value == shape.Value:
		return plainIf(shape.Sure)
	case !shape.Sure, slices.Contains(alikeShapes[shape.Value], value),
		value == oval && shape.Value == rectangular && o.Footprint == nil && g.isAny(o, slabs):
		return BarelyNo
	}
	return No
}
