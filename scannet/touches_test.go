package scannet

import (
	"math"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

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
	const cell = 0.09 // of the grid of contacts, in metres
	reach := 1.5 * cell * math.Sqrt(3)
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
		t.Error("the regression floor is 0.8 of them")
	}
}
