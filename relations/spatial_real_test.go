package relations

import (
	"slices"
	"testing"
)

type sr3dFact struct {
	SceneID              string `json:"scene_id"`
	Subject              int
	Relation             Relation
	Anchors, Distractors []int
}

// heldOut reports whether a scan's room has an odd number. The rules were tuned on the even ones.
func heldOut(sceneID string) bool { return sceneID[len("scene000")]%2 == 1 }

type ratio struct{ hits, n int }

func (r *ratio) add(hit bool) {
	if r.n++; hit {
		r.hits++
	}
}

func (r ratio) percent() float64 { return 100 * float64(r.hits) / float64(r.n) }

func TestAgreesWithSr3D(t *testing.T) {
	graphs, all := scannetGraphs(t), decodeAll[sr3dFact](t, "truth/sr3d_test.jsonl")
	// Regression floors, set under what was measured: the percentage of facts that must hold, and of distractors that may.
	limits := map[Relation][2]float64{
		On: {95, 15}, Supports: {95, 15}, Above: {95, 15}, Under: {95, 15}, Closest: {95, 15}, Farthest: {95, 15},
		Between: {85, 15}, Left: {85, 25}, Right: {85, 25}, Front: {85, 25}, Behind: {85, 25},
	}
	for r, limit := range limits {
		var facts, distractors, newFacts, newDistractors ratio
		for _, f := range all {
			if f.Relation != r {
				continue
			}
			for i, id := range append([]int{f.Subject}, f.Distractors...) {
				whole, half := &facts, &newFacts
				if i > 0 {
					whole, half = &distractors, &newDistractors
				}
				holds := graphs[f.SceneID].Test(id, r, f.Anchors...).Holds()
				if whole.add(holds); heldOut(f.SceneID) {
					half.add(holds)
				}
			}
		}
		t.Logf("%-8s %4d facts, %5.1f%% hold, and %4.1f%% of distractors; held out: %4d, %5.1f%%, %4.1f%%",
			r, facts.n, facts.percent(), distractors.percent(), newFacts.n, newFacts.percent(), newDistractors.percent())
		if facts.n == 0 || facts.percent() < limit[0] || distractors.percent() > limit[1] {
			t.Errorf("%s: the regression floor is %v%% of facts and at most %v%% of distractors", r, limit[0], limit[1])
		}
	}
}

func TestVerticalRelationsNeedOverlap(t *testing.T) {
	for id, g := range scannetGraphs(t) {
		for _, s := range g.scene.Objects {
			for _, a := range g.scene.Objects {
				dx := max(s.Min[0]-a.Max[0], a.Min[0]-s.Max[0])
				dy := max(s.Min[1]-a.Max[1], a.Min[1]-s.Max[1])
				// A box under 1 cm thick counts as that thick.
				if max(dx, dy) > leastHalf-0.02 && g.Test(s.ID, Above, a.ID) == Yes {
					t.Fatalf("%s: object %d is plainly above a sliver of %d", id, s.ID, a.ID)
				}
				dx, dy = max(0, dx), max(0, dy)
				if dx*dx+dy*dy >= 0.25 && (g.Test(s.ID, On, a.ID) != No || g.Test(s.ID, Above, a.ID) != No) {
					t.Fatalf("%s: object %d is over %d", id, s.ID, a.ID)
				}
			}
		}
	}
}

// whereAnswer is a person's answer to "where is…". It holds if it does for any subject and anchor.
type whereAnswer struct {
	SceneID           string `json:"scene_id"`
	Subjects, Anchors []int
	Relation          Relation
}

func (w whereAnswer) holds(g *Graph, relations ...Relation) bool {
	for _, s := range w.Subjects {
		for _, a := range w.Anchors {
			if slices.ContainsFunc(relations, func(r Relation) bool { return g.Test(s, r, a).Holds() }) {
				return true
			}
		}
	}
	return false
}

func TestAgreesWithPeopleOnVal(t *testing.T) {
	graphs := scannetGraphs(t)
	var vertical, reversed, near ratio
	for _, w := range decodeAll[whereAnswer](t, "truth/where_val.jsonl") {
		g := graphs[w.SceneID]
		up, down := w.holds(g, On, Above), w.holds(g, Under, Supports)
		switch w.Relation {
		case On, Above:
			vertical.add(up)
			reversed.add(down && !up)
		case Under:
			vertical.add(w.holds(g, Under))
			reversed.add(up && !w.holds(g, Under))
		case Near:
			near.add(w.holds(g, Near))
		}
	}
	t.Logf("%.1f%% of %d vertical answers hold, and %.1f%% only in reverse; %.1f%% of %d near answers hold",
		vertical.percent(), vertical.n, reversed.percent(), near.percent(), near.n)
	if vertical.n == 0 || vertical.percent() < 75 || reversed.percent() > 4 {
		t.Error("the regression floor is 75% that hold, and at most 4% only in reverse")
	}
}
