package relations

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/sceneprobe/sceneprobe/scene"
)

// Options configure a [Graph].
type Options struct {
	Lexicon *scene.Lexicon // says which labels are one class; nil for the default
}

// Graph judges facts about one scene. It is safe for concurrent use, as long as the scene does not change.
//
// Nothing is measured in a picture. [Graph.Facts] and [Graph.Judge] go by its annotation, and all else is unknown.
type Graph struct {
	scene   *scene.Scene
	lexicon *scene.Lexicon

	measured  sync.Once
	bodies    []*body
	byLowID   []*body       // by id or alias, for those from 0 up to a few times the number of objects
	byOtherID map[int]*body // the rest
	landmarks []*body       // those that are alone in their class, and no part of the building
	index     index
	gaps      []atomic.Uint64 // between footprints, by pair of indices: the inverted bits, or 0 until needed
	floor     float64         // its height

	lit   sync.Once
	light lab // the colour of the walls
}

// New returns the graph of a scene. Nothing is measured until it is asked for.
func New(s *scene.Scene, o Options) *Graph {
	return &Graph{scene: s, lexicon: cmp.Or(o.Lexicon, scene.DefaultLexicon())}
}

// Scene returns the scene that the graph describes.
func (g *Graph) Scene() *scene.Scene { return g.scene }

// Lexicon returns the lexicon that tells the graph which labels are one class.
func (g *Graph) Lexicon() *scene.Lexicon { return g.lexicon }

func (g *Graph) measure() {
	if g.scene.Picture != nil {
		return // pixels are not metres
	}
	n := len(g.scene.Objects)
	g.bodies, g.byLowID, g.byOtherID = make([]*body, n), make([]*body, 4*n), map[int]*body{}
	classes := map[string]*kin{}
	for i := range g.bodies {
		b := newBody(&g.scene.Objects[i], i, g.lexicon)
		g.bodies[i] = b
		g.name(b.ID, b)
		for _, alias := range b.Aliases {
			g.name(alias, b)
		}
		if classes[b.class] == nil {
			classes[b.class] = &kin{}
		}
		b.kin = classes[b.class]
		b.kin.members = append(b.kin.members, b)
	}
	g.landmarks = slices.DeleteFunc(slices.Clone(g.bodies), func(b *body) bool { return b.structural || len(b.kin.members) > 1 })
	g.index, g.floor = newIndex(slices.Clone(g.bodies)), floorLevel(g.bodies)
	if n <= mostWithGaps {
		g.gaps = make([]atomic.Uint64, n*(n+1)/2)
	}
}

// mostWithGaps is the most objects whose gaps are remembered. The table grows with their square.
const mostWithGaps = 1000

func (g *Graph) name(id int, b *body) {
	if id >= 0 && id < len(g.byLowID) {
		g.byLowID[id] = b
	} else {
		g.byOtherID[id] = b
	}
}

// body returns nil for an id that the scene lacks.
func (g *Graph) body(id int) *body {
	g.measured.Do(g.measure)
	if id >= 0 && id < len(g.byLowID) {
		return g.byLowID[id]
	}
	return g.byOtherID[id]
}

// gap is the distance between two footprints.
func (g *Graph) gap(a, b *body) float64 {
	if a.index < b.index {
		a, b = b, a
	}
	if a == b {
		return 0
	}
	if g.gaps == nil {
		return a.foot.gap(b.foot)
	}
	slot := &g.gaps[a.index*(a.index+1)/2+b.index]
	if known := slot.Load(); known != 0 {
		return math.Float64frombits(^known)
	}
	gap := a.foot.gap(b.foot)
	slot.Store(^math.Float64bits(gap))
	return gap
}

func (g *Graph) distance(a, b *body) float64 {
	if a.leans || b.leans {
		if a.index < b.index { // so that rounding is the same both ways
			a, b = b, a
		}
		return a.solid().Gap(b.solid())
	}
	return length(r2.Vec{X: g.gap(a, b), Y: max(0, rise(a, b))})
}

// Distance returns the shortest distance in metres between two objects, each taken as its footprint
// drawn up from its bottom to its top, or as its oriented box if that leans and it has no footprint.
// It is 0 where they meet, and NaN for an id that the scene lacks.
func (g *Graph) Distance(a, b int) float64 {
	first, second := g.body(a), g.body(b)
	if first == nil || second == nil {
		return math.NaN()
	}
	return g.distance(first, second)
}

// Test judges whether the subject stands in a relation to the anchors, all given by id or alias.
// The verdict is Unknown for an id that the scene lacks or a wrong number of anchors, and No for an
// object that is its own anchor. Test does not allocate.
func (g *Graph) Test(subject int, r Relation, anchors ...int) Verdict {
	if len(anchors) == 0 || len(anchors) > 2 {
		return Unknown
	}
	s, a, b := g.body(subject), g.body(anchors[0]), g.body(anchors[len(anchors)-1])
	switch {
	case s == nil || a == nil || b == nil:
		return Unknown
	case len(anchors) == 1:
		return g.testPair(s, r, a)
	case r == Between:
		return g.between(s, a, b)
	}
	return g.viewSide(s, r, a, b)
}

func (g *Graph) testPair(s *body, r Relation, a *body) Verdict {
	rule := ruleOf(r)
	switch {
	case rule == nil:
		return Unknown
	case s == a:
		return No
	}
	return rule(g, s, a)
}

// ruleOf returns the rule of a relation to one anchor, or nil.
func ruleOf(r Relation) func(g *Graph, s, a *body) Verdict {
	switch r {
	case On:
		return (*Graph).on
	case Supports:
		return func(g *Graph, s, a *body) Verdict { return g.on(a, s) }
	case Above:
		return (*Graph).above
	case Under:
		return func(g *Graph, s, a *body) Verdict { return g.above(a, s) }
	case Inside:
		return (*Graph).inside
	case Contains:
		return func(g *Graph, s, a *body) Verdict { return g.inside(a, s) }
	case Attached:
		return (*Graph).attached
	case Near:
		return (*Graph).near
	case Closest:
		return func(g *Graph, s, a *body) Verdict { return g.extreme(s, a, 1) }
	case Farthest:
		return func(g *Graph, s, a *body) Verdict { return g.extreme(s, a, -1) }
	case Left:
		return func(g *Graph, s, a *body) Verdict { return g.side(s, Left, a) }
	case Right:
		return func(g *Graph, s, a *body) Verdict { return g.side(s, Right, a) }
	case Front:
		return func(g *Graph, s, a *body) Verdict { return g.side(s, Front, a) }
	case Behind:
		return func(g *Graph, s, a *body) Verdict { return g.side(s, Behind, a) }
	}
	return nil
}

// Judge is [Graph.Test] for a fact, which may have any relation of [Names]. Its SceneID is not read.
func (g *Graph) Judge(f scene.Fact) Verdict {
	if g.scene.Picture != nil {
		return g.annotated(f)
	}
	if isAttribute(f.Relation) {
		return g.judgeAttribute(f)
	}
	return g.Test(f.Subject, Relation(f.Relation), f.Anchors...)
}
