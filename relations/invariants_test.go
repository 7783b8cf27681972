package relations

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"gonum.org/v1/gonum/spatial/r2"
	"pgregory.net/rapid"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// forSeeds checks a property on the cases that 300 fixed seeds give.
func forSeeds[V any](t *testing.T, cases *rapid.Generator[V], check func(V)) {
	for seed := 0; seed < 300 && !t.Failed(); seed++ {
		if check(cases.Example(seed)); t.Failed() {
			t.Logf("seed %d", seed)
		}
	}
}

// crowded makes rooms whose objects often overlap. Their measures are spread evenly, since
// rapid's own floats favour ties, which rounding may break either way.
var crowded = rapid.Custom(func(t *rapid.T) *scene.Scene {
	labels := rapid.SampledFrom([]string{"chair", "desk", "cabinet", "wall", "picture", "box", "bed", "floor"})
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	s := &scene.Scene{}
	for id := range rapid.IntRange(3, 7).Draw(t, "objects") {
		low := pointcloud.Vec{2 * rng.Float64(), 2 * rng.Float64(), rng.Float64()}
		size := pointcloud.Vec{1.5 * rng.Float64(), 1.5 * rng.Float64(), rng.Float64()}
		sin, cos := math.Sincos(7 * rng.Float64())
		o := scene.Object{ID: id, Label: labels.Draw(t, "label"), Front: &[2]float64{cos, sin}}
		o.Min, o.Max = low, low.Add(size)
		s.Objects = append(s.Objects, o)
	}
	return s
})

func forTriples(s *scene.Scene, check func(a, b, c int)) {
	n := len(s.Objects)
	for i := range n * n * n {
		check(i%n, i/n%n, i/n/n)
	}
}

func TestInversesAgree(t *testing.T) {
	forSeeds(t, crowded, func(s *scene.Scene) {
		g := New(s, Options{})
		forTriples(s, func(a, b, c int) {
			for r, inverse := range map[Relation]Relation{On: Supports, Above: Under, Inside: Contains, Near: Near} {
				if x, y := g.Test(a, r, b), g.Test(b, inverse, a); x != y {
					t.Errorf("%d %s %d is %v, but the inverse is %v", a, r, b, x, y)
				}
			}
			if g.Test(a, Between, b, c) != g.Test(a, Between, c, b) {
				t.Errorf("%d between %d and %d depends on their order", a, b, c)
			}
			for r, opposite := range map[Relation]Relation{Left: Right, Front: Behind, Above: Under} {
				if min(g.Test(a, r, b), g.Test(a, opposite, b)).Holds() || min(g.Test(a, r, b, c), g.Test(a, opposite, b, c)).Holds() {
					t.Errorf("%d is both %s and %s of %d (facing %d)", a, r, opposite, b, c)
				}
			}
		})
	})
}

// moved returns the scene turned about the vertical and shifted. Boxes survive only quarter turns,
// so withFootprints gives each object the footprint that its points would.
func moved(s *scene.Scene, angle float64, withFootprints bool) *scene.Scene {
	turn := mgl64.Rotate3DZ(angle)
	place := func(p pointcloud.Vec) pointcloud.Vec {
		return turn.Mul3x1(p).Add(pointcloud.Vec{31, -17, 4}.Mul(angle))
	}
	out := &scene.Scene{Objects: slices.Clone(s.Objects)}
	for i, o := range s.Objects {
		m := &out.Objects[i]
		m.Box = pointcloud.Bounds([]pointcloud.Vec{
			place(o.Min), place(o.Max), place(pointcloud.Vec{o.Min[0], o.Max[1], o.Min[2]}), place(pointcloud.Vec{o.Max[0], o.Min[1], o.Min[2]}),
		})
		m.Front = new([2]float64(turn.Mul3x1(pointcloud.Vec{o.Front[0], o.Front[1]}).Vec2()))
		if withFootprints {
			m.Footprint = &scene.Footprint{Center: place(o.Center()).Vec2(), Length: o.Size()[0], Width: o.Size()[1], Angle: angle}
		}
	}
	return out
}

func TestMovingOrTurningChangesNothing(t *testing.T) {
	forSeeds(t, crowded, func(s *scene.Scene) {
		g := New(s, Options{})
		for _, m := range []*scene.Scene{moved(s, math.Pi/2, false), moved(s, math.Pi, false), moved(s, 7*s.Objects[0].Min[2], true)} {
			h := New(m, Options{})
			forTriples(s, func(a, b, c int) {
				for _, r := range Spatial() {
					if g.Test(a, r, b) != h.Test(a, r, b) || g.Test(a, r, b, c) != h.Test(a, r, b, c) {
						t.Errorf("%d %s %d (and %d) changes", a, r, b, c)
					}
				}
			})
		}
	})
}

// The oracle samples a grid. A point is in the hull of two rectangles if it is in a triangle of their corners.
func TestFootprintsMatchSampling(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func() footprint {
		sin, cos := math.Sincos(7 * rng.Float64())
		return footprint{r2.Vec{X: 3 * rng.Float64(), Y: 3 * rng.Float64()}, r2.Vec{X: cos, Y: sin}, r2.Vec{X: 0.1 + rng.Float64(), Y: 0.1 + rng.Float64()}}
	}
	const steps = 40
	for range 60 {
		f, a, b := random(), random(), random()
		first, second := a.corners(), b.corners()
		corners := append(first[:], second[:]...)
		var inA, inHull ratio
		gap := math.Inf(1)
		for i := range steps * steps {
			u, v := float64(2*(i%steps)+1)/steps-1, float64(2*(i/steps)+1)/steps-1
			p := r2.Add(f.center, r2.Add(r2.Scale(u*f.half.X, f.axis), r2.Scale(v*f.half.Y, leftOf(f.axis))))
			gap = min(gap, a.distanceTo(p))
			inA.add(inTriangle(p, first[:]))
			inHull.add(inTriangle(p, corners))
		}
		got := [3]float64{f.gap(a), f.overlap(a) / f.area(), f.shareBetween(a, b)}
		for k, want := range [3]float64{gap, inA.percent() / 100, inHull.percent() / 100} {
			if math.Abs(got[k]-want) > 0.04 {
				t.Errorf("measure %d of %v, %v, %v: got %v, want %v", k, f, a, b, got[k], want)
			}
		}
	}
}

func inTriangle(p r2.Vec, corners []r2.Vec) bool {
	left := func(a, b r2.Vec) bool { return r2.Cross(r2.Sub(b, a), r2.Sub(p, a)) > 0 }
	for i, a := range corners {
		for j, b := range corners[:i] {
			for _, c := range corners[:j] {
				if left(a, b) == left(b, c) && left(b, c) == left(c, a) {
					return true
				}
			}
		}
	}
	return false
}
