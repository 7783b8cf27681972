package relations

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

// indexTurned indexes a scan after turning it about the vertical.
func indexTurned(t *testing.T, scan scannet.Scan, angle float64) *scene.Scene {
	t.Helper()
	dir := filepath.Join(t.TempDir(), scan.ID)
	scan.Alignment = mgl64.HomogRotate3DZ(angle).Mul4(scan.Alignment)
	if err := scannet.WriteScan(dir, &scan); err != nil {
		t.Fatal(err)
	}
	s, _, err := scannet.ReadScene(dir)
	if err != nil {
		t.Fatal(err)
	}
	return &s
}

func boxesOnly(s *scene.Scene) *scene.Scene {
	bare := *s
	bare.Objects = slices.Clone(s.Objects)
	for i := range bare.Objects {
		bare.Objects[i].Footprint, bare.Objects[i].Touches = nil, nil
	}
	return &bare
}

// disagreements counts the facts that hold in just one of two scenes with the same objects, out of
// those that hold in either.
func disagreements(r *ratio, a, b *scene.Scene) {
	first, second := New(a, Options{}), New(b, Options{})
	for _, s := range a.Objects {
		for _, o := range a.Objects {
			for _, relation := range []Relation{On, Above, Inside, Attached, Near} {
				x, y := first.Test(s.ID, relation, o.ID).Holds(), second.Test(s.ID, relation, o.ID).Holds()
				if x || y {
					r.add(x != y)
				}
			}
		}
	}
}

// A generated room's own boxes are exact, since its furniture is square to the walls.
func TestPointsBeatBoxesInTurnedRooms(t *testing.T) {
	var points, boxes ratio
	for _, room := range rooms.Generate(1, 10) {
		exact, turned := room.Scene(), indexTurned(t, *room.Scan(), math.Pi/6)
		disagreements(&points, &exact, turned)
		disagreements(&boxes, &exact, boxesOnly(turned))
	}
	t.Logf("facts that differ: %.1f%% from points, %.1f%% from boxes", points.percent(), boxes.percent())
	if points.hits*2 >= boxes.hits {
		t.Errorf("%d facts differ from points and %d from boxes; want under half as many", points.hits, boxes.hits)
	}
}

func TestPointsBeatBoxesInARealScan(t *testing.T) {
	scan, err := scannet.ReadScan(testenv.Data(t, "scannet/scans/scene0000_00"))
	if err != nil {
		t.Fatal(err)
	}
	square, turned := indexTurned(t, *scan, 0), indexTurned(t, *scan, math.Pi/6)
	var points, boxes ratio
	disagreements(&points, square, turned)
	disagreements(&boxes, boxesOnly(square), boxesOnly(turned))
	t.Logf("facts that turning changes: %.1f%% from points, %.1f%% from boxes", points.percent(), boxes.percent())
	if points.hits*4 >= boxes.hits {
		t.Errorf("turning changes %d facts from points and %d from boxes; want under a quarter as many", points.hits, boxes.hits)
	}
}

func TestPointsOverruleBoxes(t *testing.T) {
	s := study()
	for i := range s.Objects {
		s.Objects[i].Touches = []int{idFloor}
	}
	if got := New(s, Options{}).Test(idLamp, On, idDesk); got != BarelyNo {
		t.Errorf("a lamp that touches something else is on the desk: %v", got)
	}
}
