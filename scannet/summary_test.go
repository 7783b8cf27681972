package scannet

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// surveyed measures one object for each list of points, with ids from 0. A quarter of the points are white
// and the others red.
func surveyed(s *survey, parts ...[]pointcloud.Vec) (objects []scene.Object) {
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
	var groups []Group
	for key := range parts {
		groups = append(groups, Group{ID: key, Label: "thing", Segments: []int{key}})
	}
	s.partition.reset(keys)
	s.begin(groups, mgl64.Ident4())
	s.add(cloud.Points, cloud.Colors)
	objects, _ = s.objects("room")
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
			f := surveyed(new(survey), slab(angle, 0, c.keep))[0].Footprint
			off := max(math.Abs(f.Length-2), math.Abs(f.Width-1), math.Abs(f.Center[0]-3), math.Abs(f.Center[1]+2), math.Abs(f.Hull-c.hull))
			if off > 0.05 || math.Abs(f.Angle-angle) > 0.15 || math.Abs(f.Fill-c.fill) > 0.15 {
				t.Errorf("%s at %.2f: %+v", name, angle, *f)
			}
		}
	}
}

func TestDominantColorIgnoresTheRest(t *testing.T) {
	d := surveyed(new(survey), slab(0, 0, everywhere))[0].Dominant
	if d.RGB != [3]uint8{200, 20, 20} || math.Abs(d.Share-0.75) > 0.12 {
		t.Errorf("%+v", *d)
	}
}

func TestTouches(t *testing.T) {
	var s survey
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

// gapBetween is the least distance between two sets of points, by brute force, or +Inf beyond reach.
func gapBetween(a, b []pointcloud.Vec, reach float64) float64 {
	near := func(points, others []pointcloud.Vec) []pointcloud.Vec {
		box, pad := pointcloud.Bounds(others), pointcloud.Vec{reach, reach, reach}
		box = pointcloud.Box{Min: box.Min.Sub(pad), Max: box.Max.Add(pad)}
		return slices.DeleteFunc(slices.Clone(points), func(p pointcloud.Vec) bool { return !box.Contains(p) })
	}
	least, nearB := math.Inf(1), near(b, a)
	for _, p := range near(a, b) {
		for _, q := range nearB {
			least = min(least, p.Sub(q).LenSqr())
		}
	}
	return math.Sqrt(least)
}

func TestTouchesAgainstAllPoints(t *testing.T) {
	dir := testenv.Data(t, "scannet/scans/scene0000_00")
	s, _, err := ReadScene(dir)
	must(t, err)
	scan, err := ReadScan(dir)
	must(t, err)
	scan.Mesh.Transform(scan.alignment())
	bySegment, points := map[int][]pointcloud.Vec{}, map[int][]pointcloud.Vec{}
	for i, segment := range scan.Segments {
		bySegment[segment] = append(bySegment[segment], scan.Mesh.Points[i])
	}
	for _, g := range scan.Groups {
		for _, segment := range g.Segments {
			points[g.ID] = append(points[g.ID], bySegment[segment]...)
		}
	}
	reach := 1.5 * contactCell * math.Sqrt(3)
	var meeting, found, listed float64
	for i, a := range s.Objects {
		for _, b := range s.Objects[:i] {
			gap, touches := gapBetween(points[a.ID], points[b.ID], reach), slices.Contains(a.Touches, b.ID)
			if touches {
				listed++
			}
			if touches && gap > reach {
				t.Errorf("%d and %d touch from %.2f m", a.ID, b.ID, gap)
			}
			if gap <= 0.03 {
				if meeting++; touches {
					found++
				}
			}
		}
	}
	t.Logf("%.0f pairs listed; %.0f of the %.0f within 3 cm", listed, found, meeting)
	if !(found/meeting >= 0.8) {
		t.Error("want at least 0.8 of them")
	}
}
