// Package situated asks where a thing is from a standpoint, at four headings a quarter turn apart.
//
// The words of a standpoint say where one stands and how one faces, and never mention the thing. An answer
// holds by a margin at the stored standpoint, and also wherever else the words let one stand.
package situated

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/generate/match"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The measures of someone who stands in a room, in metres.
const (
	elbowRoom = 0.25 // the least from a standpoint to anything in the way
	ankle     = 0.15 // one may stand on what ends below this height
	stature   = 1.8  // and under what starts above this
	thinWall  = 0.4  // the box of a thicker wall holds a corner, and does not tell where the wall runs
)

type point = mgl64.Vec2

// A thing is an object that words can pick out, as the only one of its name or as the nearest.
type thing struct {
	*scene.Object
	*refer.Landmark
	plan   scene.Footprint
	others []scene.Footprint // all else that the name may mean
}

// lead is how much nearer, in metres, a thing must be for nobody to take another for the nearest.
const lead = 0.3

// contenders returns the others of a thing's name that someone at a point might take for the nearest,
// whether they go by edges or by middles.
func (t *thing) contenders(at point) []scene.Footprint {
	return lists.Filter(t.others, func(f scene.Footprint) bool {
		return rangeTo(at, f) < rangeTo(at, t.plan)+lead || at.Sub(f.Center).Len() < at.Sub(t.plan.Center).Len()
	})
}

// onSide reports whether the thing is on that side, and so is whatever might be taken for it.
func (t *thing) onSide(s relations.Standpoint, side int) bool {
	elsewhere := func(f scene.Footprint) bool { return !s.Side(f, relations.Sides()[side]).Holds() }
	return !elsewhere(t.plan) && !slices.ContainsFunc(t.contenders(s.At), elsewhere)
}

// A Room is a scan as someone who walks in it finds it.
type Room struct {
	scene   *scene.Scene
	lexicon *scene.Lexicon
	setting match.Setting
	level   float64 // of the floor
	things  []*thing

	floors, furniture, walls []scene.Footprint
}

// NewRoom measures a scene. One without a labelled floor is taken to have it under all its objects.
func NewRoom(s *scene.Scene, lexicon *scene.Lexicon) *Room {
	r := &Room{scene: s, lexicon: lexicon, setting: match.Setting{Room: s.RoomID(), Context: match.ContextOf(s, lexicon)}}
	r.setting.Type = s.Dataset // a dataset's rooms of any two types may pair, since a type does not tell left from right
	r.level = relations.New(s, relations.Options{Lexicon: lexicon}).Floor()
	for _, m := range refer.Landmarks(lexicon, s) {
		plans := lists.Map(slices.Concat(m.Members, m.Rivals), (*scene.Object).Plan)
		for i, o := range m.Members {
			if r.inTheWay(o) {
				r.things = append(r.things, &thing{o, m, plans[i], slices.Concat(plans[:i], plans[i+1:])})
			}
		}
	}
	var all *scene.Object
	for i := range s.Objects {
		o := &s.Objects[i]
		switch {
		case o.Min == o.Max:
			continue
		case lexicon.Class(o.Label) == "floor":
			r.floors = append(r.floors, o.Plan())
		case lexicon.IsA(o.Label, "wall"):
			r.walls = append(r.walls, o.Plan())
		case !lexicon.Shell(o.Label) && r.inTheWay(o):
			r.furniture = append(r.furniture, o.Plan())
		}
		if all == nil {
			all = &scene.Object{Box: o.Box}
		}
		for k := range all.Min {
			all.Min[k], all.Max[k] = min(all.Min[k], o.Min[k]), max(all.Max[k], o.Max[k])
		}
	}
	if len(r.floors) == 0 && all != nil {
		r.floors = append(r.floors, all.Plan())
	}
	return r
}

// inTheWay reports whether an object is neither underfoot nor overhead.
func (r *Room) inTheWay(o *scene.Object) bool {
	return o.Max[2] > r.level+ankle && o.Min[2] < r.level+stature
}

func rangeTo(p point, f scene.Footprint) float64 { return relations.Standpoint{At: p}.Range(f) }

func within(p point, reach float64, plans []scene.Footprint) bool {
	return slices.ContainsFunc(plans, func(f scene.Footprint) bool { return rangeTo(p, f) <= reach })
}

// open reports whether someone might stand at a point: it is over the floor and under no furniture.
func (r *Room) open(p point) bool { return within(p, 0, r.floors) && !within(p, 0, r.furniture) }

// free reports whether someone can surely stand at a point: there is floor all around, and nothing in the way.
func (r *Room) free(p point) bool {
	return !within(p, elbowRoom, r.furniture) && !within(p, elbowRoom, r.walls) &&
		!slices.ContainsFunc(around(p, elbowRoom), func(q point) bool { return !within(q, 0, r.floors) })
}

// sees reports whether no wall runs between a point and a thing's middle, but for one that the thing is set in.
func (r *Room) sees(p point, t *thing) bool {
	sight := point(t.plan.Center).Sub(p)
	return !slices.ContainsFunc(r.walls, func(w scene.Footprint) bool {
		along, to := direction(w.Angle), point(w.Center).Sub(p)
		turn := cross(sight, along)
		if w.Width > thinWall || turn == 0 {
			return false
		}
		share, aside := cross(to, along)/turn, cross(to, sight)/turn
		return share > 0 && share < 1 && math.Abs(aside) < w.Length/2 && rangeTo(p.Add(sight.Mul(share)), t.plan) > elbowRoom
	})
}

func cross(a, b point) float64 { return a[0]*b[1] - a[1]*b[0] }

func direction(radians float64) point {
	sin, cos := math.Sincos(radians)
	return point{cos, sin}
}

// around returns points on a circle.
func around(center point, radius float64) []point {
	circle := make([]point, 16)
	for i := range circle {
		circle[i] = center.Add(direction(2 * math.Pi * float64(i) / float64(len(circle))).Mul(radius))
	}
	return circle
}

// toCentimetre keeps two decimals, so that every processor writes the same bytes.
func toCentimetre(x float64) float64 { return math.Round(x*100) / 100 }
