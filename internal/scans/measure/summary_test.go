package measure

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// surveyed measures one object for each list of points, with ids from 0. A quarter of the points are white
// and the others red.
func surveyed(s *Survey, parts ...[]pointcloud.Vec) (objects []scene.Object) {
	var cloud pointcloud.Mesh
	var keys []int
	rng := rand.New(rand.NewPCG(3, 4))
	for key, points := range parts {
		for _, p := range points {
			color := [3]uint8{200, 20, 20}
			if rng.IntN(4) == 0 {
				color = [3]uint8{250, 250, 250}
			}
			cloud.Points, cloud.Colors, keys = append(cloud.Points, p), append(cloud.Colors, color), append(keys, key)
		}
	}
	var groups []scene.Group
	for key := range parts {
		groups = append(groups, scene.Group{ID: key, Label: "thing", Segments: []int{key}})
	}
	s.partition.reset(keys)
	s.Begin(groups, mgl64.Ident4())
	s.Add(cloud.Points, cloud.Colors)
	objects, _ = s.Objects("room")
	return objects
}

// slab scatters points over the part of a 2 m × 1 m rectangle where keep holds for coordinates from -1
// to 1, turned by angle about its centre at (3, -2, z).
func slab(angle, z float64, keep func(u, v float64) bool) (points []pointcloud.Vec) {
	rng := rand.New(rand.NewPCG(1, 2))
	for len(points) < 3000 {
		if u, v := 2*rng.Float64()-1, 2*rng.Float64()-1; keep(u, v) {
			p := mgl64.Rotate2D(angle).Mul2x1(mgl64.Vec2{u, v / 2})
			points = append(points, pointcloud.Vec{3 + p[0], -2 + p[1], z})
		}
	}
	return points
}

func everywhere(_, _ float64) bool { return true }

func TestFootprintsAtAnyAngle(t *testing.T) {
	for name, c := range map[string]struct {
		keep       func(u, v float64) bool
		hull, fill float64
	}{
		"rectangle": {everywhere, 1, 1},
		"ellipse":   {func(u, v float64) bool { return u*u+v*v < 1 }, math.Pi / 4, math.Pi / 4},
		"L":         {func(u, v float64) bool { return u < -1.0/3 || v < -1.0/3 }, 7.0 / 9, 5.0 / 9},
	} {
		for _, angle := range []float64{0.02, 0.5, math.Pi / 2, 2.5} {
			f := surveyed(new(Survey), slab(angle, 0, c.keep))[0].Footprint
			off := max(math.Abs(f.Length-2), math.Abs(f.Width-1), math.Abs(f.Center[0]-3), math.Abs(f.Center[1]+2), math.Abs(f.Hull-c.hull))
			if off > 0.05 || math.Abs(f.Angle-angle) > 0.15 || math.Abs(f.Fill-c.fill) > 0.15 {
				t.Errorf("%s at %.2f: %+v", name, angle, *f)
			}
		}
	}
}

func TestDominantColorIgnoresTheRest(t *testing.T) {
	d := surveyed(new(Survey), slab(0, 0, everywhere))[0].Dominant
	if d.RGB != [3]uint8{200, 20, 20} || math.Abs(d.Share-0.75) > 0.12 {
		t.Errorf("%+v", *d)
	}
}

func TestTouches(t *testing.T) {
	var s Survey
	parts := [][]pointcloud.Vec{slab(0, 0, everywhere), slab(1, 0.3, everywhere), slab(2, 0.02, everywhere)}
	for range 2 { // the second time on a used grid
		o := surveyed(&s, parts...)
		if got := [][]int{o[0].Touches, o[1].Touches, o[2].Touches}; !reflect.DeepEqual(got, [][]int{{2}, {}, {0}}) {
			t.Errorf("touches %v", got)
		}
	}
	for _, far := range []float64{500, 1e30, 1e300} {
		if o := surveyed(&s, append(parts[0], pointcloud.Vec{far, far, far})); o[0].Touches != nil {
			t.Errorf("a scene %g m wide has touches %v", far, o[0].Touches)
		}
	}
}
