package relations

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A layout gives the low corner and the size of object i of n.
type layout func(rng *rand.Rand, i, n int) (low, size pointcloud.Vec)

// scattered lays out so many objects a square metre, half of them on the floor.
func scattered(density float64) layout {
	return func(rng *rand.Rand, _, n int) (low, size pointcloud.Vec) {
		side, scale := math.Sqrt(float64(n)/density), 0.1+rng.Float64()*rng.Float64()*1.5
		return pointcloud.Vec{side * rng.Float64(), side * rng.Float64(), max(0, 4*rng.Float64()-2)},
			pointcloud.Vec{scale * rng.Float64(), scale * rng.Float64(), rng.Float64()}
	}
}

var layouts = []struct {
	name  string
	place layout
}{
	{"sparse", scattered(0.1)},
	{"furnished", scattered(2)},
	{"crowded", scattered(10)},
	{"grid", func(_ *rand.Rand, i, n int) (low, size pointcloud.Vec) { // its gaps lie on the limits
		row := int(math.Sqrt(float64(n)))
		return pointcloud.Vec{0.9 * float64(i%row), 0.9 * float64(i/row), 0}, pointcloud.Vec{0.6, 0.6, 0.8}
	}},
	{"tower", func(rng *rand.Rand, i, _ int) (low, size pointcloud.Vec) {
		half := 0.1 + 0.4*rng.Float64()
		return pointcloud.Vec{-half, -half, 0.3 * float64(i)}, pointcloud.Vec{2 * half, 2 * half, 0.3}
	}},
	{"flat", func(rng *rand.Rand, _, n int) (low, size pointcloud.Vec) { // all in one upright plane
		return pointcloud.Vec{0.1 * float64(n) * rng.Float64(), 0, 2 * rng.Float64()}, pointcloud.Vec{rng.Float64(), 0, rng.Float64()}
	}},
	{"nested", func(rng *rand.Rand, i, _ int) (low, size pointcloud.Vec) { // each fifth holds the next four
		low = pointcloud.Vec{2 * float64(i/5), 0, 0}
		if i%5 == 0 {
			return low, pointcloud.Vec{1, 1, 1.5}
		}
		return low.Add(pointcloud.Vec{0.8 * rng.Float64(), 0.8 * rng.Float64(), rng.Float64()}), pointcloud.Vec{0.2, 0.2, 0.2}
	}},
	{"points", func(_ *rand.Rand, i, _ int) (low, size pointcloud.Vec) { // in a line, far from the origin
		return pointcloud.Vec{1e6 + 0.2*float64(i), -1e6, 0}, pointcloud.Vec{}
	}},
}

// laidOut makes a scene of n objects of every build. Some face a way, some are turned, ten are alone in
// their class, and the ids run from below zero to far above n.
func laidOut(place layout, n int, seed uint64) *scene.Scene {
	labels := []string{"chair", "desk", "cabinet", "picture", "box", "bed", "book", "shelf", "lamp", "light", "wall", "rug"}
	rng, s := rand.New(rand.NewPCG(seed, 0)), &scene.Scene{ID: "hall"}
	for i := range n {
		low, size := place(rng, i, n)
		o := scene.Object{ID: 7*i - 20, Label: labels[rng.IntN(len(labels))], Box: pointcloud.Box{Min: low, Max: low.Add(size)}}
		if i%(n/10) == 1 {
			o.Label = fmt.Sprint("exhibit ", i)
		}
		angle := 7 * rng.Float64()
		if i%3 == 0 {
			o.Front = &[2]float64{math.Cos(angle), math.Sin(angle)}
		}
		if i%4 == 0 {
			o.Footprint = &scene.Footprint{Center: o.Center().Vec2(), Length: size[0], Width: size[1], Angle: angle, Fill: 1}
		}
		s.Objects = append(s.Objects, o)
	}
	return s
}

// bruteFacts puts every pair and every triple to the rules, in a graph whose index rules nothing out.
func bruteFacts(s *scene.Scene) (facts []scene.Fact) {
	g, far := New(s, Options{}), math.Inf(1)
	g.measured.Do(g.measure)
	g.index = index{bounds: bounds{[3]float64{-far, -far, -far}, [3]float64{far, far, far}}, bodies: g.bodies}
	members := map[string]int{}
	for _, b := range g.bodies {
		b.bounds = g.index.bounds
		members[b.class]++
	}
	for _, b := range g.bodies {
		try := func(r Relation, anchors ...int) {
			if g.Test(b.ID, r, anchors...) == Yes {
				facts = append(facts, scene.Fact{SceneID: s.ID, Subject: b.ID, Relation: string(r), Anchors: anchors})
			}
		}
		for _, a := range g.bodies {
			for _, r := range spatial {
				if listed(b, r, a) && (r != Closest && r != Farthest || members[b.class] > 1 && members[a.class] == 1) {
					try(r, a.ID)
				}
			}
		}
		for i, first := range g.bodies {
			for _, second := range g.bodies[i+1:] {
				if listed(b, Between, first) && listed(b, Between, second) {
					try(Between, first.ID, second.ID)
				}
			}
		}
	}
	return facts
}

func TestFactsMatchBruteForce(t *testing.T) {
	met := map[Relation]bool{}
	for _, l := range layouts {
		for seed := range uint64(4) {
			s := laidOut(l.place, 60, seed)
			s.Incomplete = seed == 3
			g, want := New(s, Options{}), bruteFacts(s)
			if seed%2 == 1 { // as in a large scene
				g.measured.Do(g.measure)
				g.gaps = nil
			}
			var bySubject []scene.Fact
			for _, o := range s.Objects {
				bySubject = append(bySubject, g.FactsOf(o.ID)...)
			}
			if got := g.Facts(); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(bySubject, want) {
				t.Errorf("%s, seed %d: %d facts, and %d by subject, differ from the %d of brute force", l.name, seed, len(got), len(bySubject), len(want))
			}
			for _, f := range want {
				met[Relation(f.Relation)] = true
			}
		}
	}
	if missing := slices.DeleteFunc(Spatial(), func(r Relation) bool { return met[r] }); len(missing) > 0 {
		t.Errorf("no layout has a fact of %v", missing)
	}
}

func TestCannotBeatNeverRulesOutTheDistance(t *testing.T) {
	for _, l := range layouts {
		g := New(laidOut(l.place, 60, 1), Options{})
		g.measured.Do(g.measure)
		for _, a := range g.bodies {
			for _, b := range g.bodies {
				if d := g.distance(a, b); cannotBeat(a, b, 1, d) || cannotBeat(a, b, -1, -d) {
					t.Fatalf("%s: the distance %v from %d to %d is ruled out", l.name, d, a.ID, b.ID)
				}
			}
		}
	}
}

// Ten times the objects, at the same density, should take about ten times as long.
func BenchmarkLargeScene(b *testing.B) {
	for _, l := range layouts {
		for _, n := range []int{999, 9999} {
			b.Run(fmt.Sprint(l.name, "/", n), func(b *testing.B) {
				s, facts := laidOut(l.place, n, 1), 0
				for b.Loop() {
					facts = len(New(s, Options{}).Facts())
				}
				b.ReportMetric(float64(facts), "facts")
			})
		}
	}
}
