package spatial

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// usages asks which thing with a use is nearest to an anchor that could not itself serve.
func (a *asker) usages() {
	if !a.graph.Scene().Exhaustive() {
		return // something of a class that it leaves out could be nearer
	}
	lexicon, around := a.graph.Lexicon(), map[*thing][]neighbor{}
	for _, use := range lexicon.Uses() {
		fitness := a.fitness(use)
		for _, anchor := range a.unique {
			if len(fitness) == 0 || !anchor.Certain || fitness[anchor] != scene.Unfit {
				continue
			}
			if around[anchor] == nil {
				around[anchor] = a.neighbors(anchor)
			}
			t := a.nearestFit(fitness, around[anchor])
			if t == nil || a.walledOff(t, anchor) {
				continue
			}
			for _, r := range [...]relations.Relation{relations.Closest, relations.Near} {
				if f := a.fact(t, r, anchor); a.plain(f) {
					a.add(Key{family: nearestFor, classes: [3]string{anchor.Name, use}}, t.Name, ids(anchor, t), f)
					break
				}
			}
		}
	}
}

// walledOff reports whether a wall may stand between two things, so that the nearest is not the soonest reached.
func (a *asker) walledOff(t, anchor *thing) bool {
	return slices.ContainsFunc(a.things, func(wall *thing) bool {
		return wall.Head == "wall" && wall.across(t)*wall.across(anchor) < 0 &&
			a.graph.Test(wall.ID, relations.Between, t.ID, anchor.ID) > relations.No
	})
}

// across is how far the middle of another thing lies to the left of t's long axis, on the floor plane.
func (t *thing) across(other *thing) float64 {
	sin, cos := math.Sincos(t.Plan().Angle)
	return other.middle.Sub(t.middle).Dot(mgl64.Vec2{-sin, cos})
}

// fitness returns how well each thing that may serve a use does so. It returns nothing if one of them has no
// place, since that one could be the nearest.
func (a *asker) fitness(use string) map[*thing]scene.Fitness {
	lexicon, fitness := a.graph.Lexicon(), map[*thing]scene.Fitness{}
	for _, o := range a.graph.Scene().Objects {
		if o.Min == o.Max && lexicon.Serves(o.Label, use) != scene.Unfit {
			return nil
		}
	}
	for _, t := range a.things {
		if f := lexicon.Serves(t.Label, use); f != scene.Unfit {
			fitness[t] = f
		}
	}
	return fitness
}

// nearestFit returns the one right answer to "what is nearest that serves", or nil if there is none. It is made
// for the use, and leads everything of another name that could serve at a pinch.
func (a *asker) nearestFit(fitness map[*thing]scene.Fitness, around []neighbor) *thing {
	return nearestOf(around, func(n *neighbor) bool { return fitness[n.thing] != scene.Unfit }, func(n *neighbor) bool {
		return fitness[n.thing] == scene.Fit && n.Single && refer.Noticeable(n.Object)
	})
}
