package relations

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// build is what a class says about the inside of an object's box, which the box itself cannot.
type build uint16

const (
	ground    build = 1 << iota // things stand on it
	overhead                    // things hang from it
	upright                     // things hang on it
	legged                      // a top with room beneath
	cushioned                   // things lie on it, lower than its back or headboard
	shelved                     // things stand on it at any height
	hollow                      // it is made to hold things
	topped                      // a flat top that is made to put things on
	hung                        // it is fixed in place when it is off the floor
	draped                      // it bears nothing
)

// builds lists, for each build, the last words of the classes that have it.
var builds = map[build]string{
	ground:    "floor carpet rug mat",
	overhead:  "ceiling",
	upright:   "wall door",
	legged:    "table desk counter countertop bench piano sink",
	cushioned: "bed couch sofa chair armchair futon mattress seat recliner loveseat",
	shelved:   "shelf bookshelf bookcase rack cart",
	hollow: "bookshelf bookcase cabinet closet wardrobe cupboard box bin can basket hamper crate container " +
		"bathtub tub sink shower stall drawer refrigerator",
	topped: "table desk counter countertop bench cabinet dresser nightstand stand stool ottoman vanity " +
		"refrigerator microwave machine dryer ledge windowsill",
	hung: "picture painting poster photo mirror whiteboard blackboard board window clock tv sign calendar map " +
		"switch outlet dispenser holder rail bar thermostat alarm detector light fan vent cabinet shelf " +
		"extinguisher hood radiator projector",
	draped: "curtain blinds window doorframe picture mirror whiteboard blackboard",
}

var buildOfWord = func() map[string]build {
	index := map[string]build{}
	for b, words := range builds {
		for word := range strings.FieldsSeq(words) {
			index[word] |= b
		}
	}
	return index
}()

func buildOf(class string) build {
	word := class[strings.LastIndexByte(class, ' ')+1:]
	return buildOfWord[word] | buildOfWord[strings.TrimSuffix(word, "s")]
}

// body is an object as the spatial rules see it.
type body struct {
	*scene.Object
	index       int // in the scene's objects
	class       string
	build       build
	structural  bool
	foot        footprint
	bottom, top float64
	leans       bool    // only its oriented box is known, and fills less than its footprint drawn up from bottom to top
	middle      r2.Vec  // the centroid, or else the box's centre
	level       float64 // the height of that point
	bounds      bounds  // holds the whole body, and that point's height
	kin         *kin    // the objects of its class, itself among them

	// What is costly to work out and often asked for.
	isBorne memo[bool]
	colored memo[reading]
}

// memo holds a value that is worked out when it is first needed.
type memo[T any] struct {
	once  sync.Once
	value T
}

func (m *memo[T]) get(work func() T) *T {
	m.once.Do(func() { m.value = work() })
	return &m.value
}

// kin is the objects of one class in a scene.
type kin struct {
	members []*body
	leaders memo[[]leaders] // for each of Graph.landmarks
}

// leastHalf gives a flat object a footprint with an area.
const leastHalf = 0.005

func newBody(o *scene.Object, index int, lexicon *scene.Lexicon) *body {
	center, size := o.Center(), o.Size()
	b := &body{Object: o, index: index, class: lexicon.Class(o.Label), bottom: o.Min[2], top: o.Max[2]}
	b.build, b.structural = buildOf(b.class), lexicon.Structural(o.Label)
	b.foot = footprint{r2.Vec{X: center[0], Y: center[1]}, r2.Vec{X: 1}, r2.Vec{X: size[0] / 2, Y: size[1] / 2}}
	if o.Footprint != nil || o.Oriented != nil {
		f := o.Plan()
		sin, cos := math.Sincos(f.Angle)
		b.foot = footprint{r2.Vec{X: f.Center[0], Y: f.Center[1]}, r2.Vec{X: cos, Y: sin}, r2.Vec{X: f.Length / 2, Y: f.Width / 2}}
		center[0], center[1] = f.Center[0], f.Center[1]
	}
	b.foot.half = r2.Vec{X: max(b.foot.half.X, leastHalf), Y: max(b.foot.half.Y, leastHalf)}
	if b.leans = o.Footprint == nil && leans(o.Oriented); b.leans {
		around := o.Oriented.Bounds()
		b.bottom, b.top = around.Min[2], around.Max[2]
	}
	if o.Centroid != nil {
		center = *o.Centroid
	}
	b.middle, b.level = r2.Vec{X: center[0], Y: center[1]}, center[2]
	at, x, y := b.foot.center, b.foot.reach(r2.Vec{X: 1}), b.foot.reach(r2.Vec{Y: 1})
	b.bounds = bounds{
		low:  [3]float64{at.X - x, at.Y - y, min(b.bottom, b.level)},
		high: [3]float64{at.X + x, at.Y + y, max(b.top, b.level)},
	}
	return b
}

// leans reports whether there is a box, and none of its axes is vertical.
func leans(b *scene.OrientedBox) bool {
	return b != nil && max(math.Abs(b.Axis(0)[2]), math.Abs(b.Axis(1)[2]), math.Abs(b.Axis(2)[2])) < 1-1e-6
}

// solid returns the space that the body is taken to fill.
func (b *body) solid() scene.OrientedBox {
	if b.leans {
		return *b.Oriented
	}
	f := b.foot
	return scene.OrientedBox{
		Center: pointcloud.Vec{f.center.X, f.center.Y, (b.bottom + b.top) / 2},
		Size:   pointcloud.Vec{2 * f.half.X, 2 * f.half.Y, b.top - b.bottom},
		Axes:   [9]float64{f.axis.X, f.axis.Y, 0, -f.axis.Y, f.axis.X, 0, 0, 0, 1},
	}
}

// is reports whether the body has any of the builds.
func (b *body) is(builds build) bool { return b.build&builds != 0 }

// rise is the free height between two bodies, negative where they share some heights.
func rise(a, b *body) float64 { return max(a.bottom-b.top, b.bottom-a.top) }

// floorLevel is the height of the largest floor, or else the bottom of the lowest object.
func floorLevel(bodies []*body) float64 {
	if len(bodies) == 0 {
		return 0
	}
	level := slices.MinFunc(bodies, func(a, b *body) int { return cmp.Compare(a.bottom, b.bottom) }).bottom
	largest := 0.0
	for _, b := range bodies {
		if b.class == "floor" && b.foot.area() > largest {
			level, largest = b.level, b.foot.area()
		}
	}
	return level
}
