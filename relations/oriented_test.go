package relations

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/scene"
)

// oriented returns a scene of boxes alone, each after its own motion.
func oriented(s *scene.Scene, motion func(o *scene.Object) mgl64.Mat4) *scene.Scene {
	to := &scene.Scene{ID: s.ID, Objects: slices.Clone(s.Objects)}
	for i := range to.Objects {
		o := &to.Objects[i]
		b := o.Solid().Transformed(motion(o))
		*o = scene.Object{ID: o.ID, Label: o.Label, Box: b.Bounds(), Oriented: &b}
	}
	return to
}

func TestTurningAndSinkingARoomChangesNoFact(t *testing.T) {
	for seed := range uint64(4) {
		s := laidOut(scattered(2), 40, seed)
		for i := range s.Objects {
			s.Objects[i].Front, s.Objects[i].Footprint = nil, nil
		}
		motion := mgl64.Translate3D(3, -2, -1.5).Mul4(mgl64.HomogRotate3DZ(0.3 + float64(seed)))
		want, got := New(s, Options{}).Facts(), New(oriented(s, func(*scene.Object) mgl64.Mat4 { return motion }), Options{}).Facts()
		if len(want) < 100 || !reflect.DeepEqual(got, want) {
			t.Errorf("seed %d: %d facts, and %d others once turned", seed, len(want), len(got))
		}
	}
}

func TestLeaningBoxes(t *testing.T) {
	for seed := range uint64(3) {
		rng := rand.New(rand.NewPCG(seed, 1))
		s := oriented(laidOut(scattered(2), 40, seed), func(o *scene.Object) mgl64.Mat4 {
			at := o.Center()
			turn := mgl64.HomogRotate3DZ(7 * rng.Float64()).Mul4(mgl64.HomogRotate3DX(float64(rng.IntN(2)) * rng.Float64()))
			return mgl64.Translate3D(at.Elem()).Mul4(turn).Mul4(mgl64.Translate3D(at.Mul(-1).Elem()))
		})
		g := New(s, Options{})
		if got, want := g.Facts(), bruteFacts(s); !reflect.DeepEqual(got, want) {
			t.Errorf("seed %d: %d facts differ from the %d of brute force", seed, len(got), len(want))
		}
		for _, a := range s.Objects {
			for _, b := range s.Objects {
				if got, want := g.Distance(a.ID, b.ID), a.Gap(&b); math.Abs(got-want) > 3*leastHalf {
					t.Fatalf("seed %d: %d is %v from %d, want %v", seed, a.ID, got, b.ID, want)
				}
			}
		}
	}
}
