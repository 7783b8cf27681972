package lengths

import (
	"math"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A span is the least and the most that a measure may be, in metres.
type span [2]float64

func (s span) has(x float64) bool { return x >= s[0] && x <= s[1] }

// A build says what sizes a class is made in. A box outside them holds a part of an object, or several objects,
// or one that stands askew.
type build struct {
	length, depth, height span
	stands                bool   // it stands on the floor, so a box that starts higher lacks its foot
	across                string // the form that asks for its longer horizontal side, if people agree which that is
}

// builds holds the classes whose size is asked. They are those made in sizes that differ threefold.
var builds = map[string]build{
	"table":           {span{0.5, 7}, span{0.4, 2.2}, span{0.4, 1.2}, true, longForm},
	"desk":            {span{0.7, 6}, span{0.4, 1.2}, span{0.6, 1.3}, true, longForm},
	"bench":           {span{0.7, 5}, span{0.3, 0.9}, span{0.35, 1.1}, true, longForm},
	"couch":           {span{1.2, 6}, span{0.7, 1.3}, span{0.6, 1.2}, true, longForm},
	"counter":         {span{0.7, 7}, span{0.4, 1}, span{0, 1.3}, false, longForm},
	"kitchen counter": {span{0.7, 7}, span{0.4, 1}, span{0, 1.3}, false, longForm},
	"radiator":        {span{0.5, 6}, span{0.05, 0.45}, span{0.3, 1.2}, false, longForm},
	"cabinet":         {span{0.4, 5}, span{0.3, 0.9}, span{0.5, 2.6}, true, wideForm},
	"shelf":           {span{0.5, 5}, span{0.2, 0.7}, span{0.5, 2.6}, true, wideForm},
	"bookshelf":       {span{0.5, 7}, span{0.2, 0.7}, span{0.6, 2.7}, true, wideForm},
	"whiteboard":      {span{0.6, 7}, span{0, 0.3}, span{0.5, 1.7}, false, wideForm},
	"blackboard":      {span{0.6, 9}, span{0, 0.3}, span{0.5, 1.7}, false, wideForm},
	"bulletin board":  {span{0.5, 5}, span{0, 0.2}, span{0.4, 1.5}, false, wideForm},
	"picture":         {span{0.3, 2.5}, span{0, 0.15}, span{0.25, 1.8}, false, wideForm},
	"mirror":          {span{0.35, 4}, span{0, 0.2}, span{0.45, 2.2}, false, wideForm},
	"tv":              {span{0.5, 2.2}, span{0, 0.35}, span{0.35, 1.3}, false, wideForm},
	"lamp":            {span{0.15, 0.8}, span{0.15, 0.8}, span{0.35, 2.1}, false, ""},
	"plant":           {span{0.15, 1.6}, span{0.15, 1.6}, span{0.25, 2.4}, false, ""},
	"trash can":       {span{0.2, 0.9}, span{0.18, 0.8}, span{0.25, 1.1}, true, ""},
}

// Limits on a box that can be measured.
const (
	footGap   = 0.15 // the most metres from the floor to the box of what stands on it
	mostSkew  = 10.0 // the most degrees by which an object may be turned within an axis-aligned box
	sprawl    = 1.3  // a box wider than so many metres may be mostly empty, like that of an L-shaped desk
	leastSize = 0.55 // the least diagonal of a box, as a share of the usual one, that is taken to hold a whole object
	thickest  = 0.3  // the most metres that the box of a flat thing is deep, with its frame or its folds
	solid     = 0.75 // the least share of such a box that an object must fill
)

// whole reports whether a box has the size and the footing that its class is made with.
func (b build) whole(o *scene.Object, floor float64) bool {
	plan := o.Plan()
	return b.length.has(plan.Length) && b.depth.has(plan.Width) && b.height.has(o.Height()) && (!b.stands || o.Min[2]-floor <= footGap)
}

// askew reports whether the object is known to be turned within its box, which is then too large.
func askew(o *scene.Object) bool {
	if o.Oriented != nil || o.Footprint != nil || o.Front == nil {
		return false
	}
	return math.Abs(math.Remainder(math.Atan2(o.Front[1], o.Front[0])*180/math.Pi, 90)) > mostSkew
}

// trueToItsBox reports whether the edges of an object's box can be taken for its own.
func trueToItsBox(g *relations.Graph, o *scene.Object) bool {
	class, plan := g.Lexicon().Class(o.Label), o.Plan()
	if plan.Width > sprawl && plan.Fill < solid && (plan.Fill > 0 || class != "bed" && class != "table") {
		return false
	}
	ratio := g.SizeRatio(o)
	return (ratio == 0 || ratio >= leastSize) && o.Height() >= leastSize*builds[class].height[0]
}

// flat lists the classes that are no thicker than [thickest].
var flat = english.NewSet("door window whiteboard blackboard picture mirror tv curtain")

// play is the empty depth of a flat thing's box, as around a door that stands ajar. A distance to it may be out by that much.
func play(g *relations.Graph, o *scene.Object) float64 {
	if !flat[g.Lexicon().Class(o.Label)] {
		return 0
	}
	return max(0, o.Plan().Width-thickest)
}
