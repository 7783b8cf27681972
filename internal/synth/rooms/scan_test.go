package rooms

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

// reloaded writes a room's scan and measures its objects from the files.
func reloaded(t *testing.T, r Room) scene.Scene {
	t.Helper()
	dir := filepath.Join(t.TempDir(), r.ID)
	if err := scannet.WriteScan(dir, r.Scan()); err != nil {
		t.Fatal(err)
	}
	s, _, err := scannet.ReadScene(dir)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestScanReloadsToTheScene(t *testing.T) {
	for _, r := range sample(2, 10) {
		want, got := r.Scene(), reloaded(t, r)
		if got.Type != want.Type || len(got.Objects) != len(want.Objects) {
			t.Fatalf("%s: %s with %d objects, want %s with %d", r.ID, got.Type, len(got.Objects), want.Type, len(want.Objects))
		}
		for i, w := range want.Objects {
			g := got.Objects[i]
			if g.ID != w.ID || g.Label != w.Label || g.Min.Sub(w.Min).Len() > .01 || g.Max.Sub(w.Max).Len() > .01 {
				t.Errorf("%s: %s %v reloads as %s %v", r.ID, w.Label, w.Box, g.Label, g.Box)
			}
		}
	}
}

func TestScanIsLikeARealOne(t *testing.T) {
	r := Generate(1, 1)[0]
	s := r.Scan()
	owned := map[int]string{}
	for _, g := range s.Groups {
		for _, segment := range g.Segments {
			owned[segment] = g.Label
		}
	}
	if len(owned) < 3*len(s.Groups) || len(s.Mesh.Faces) < len(s.Mesh.Points) {
		t.Errorf("%d segments for %d objects, %d faces for %d vertices", len(owned), len(s.Groups), len(s.Mesh.Faces), len(s.Mesh.Points))
	}
	bed, loose := r.plan.items[shellItems].box, 0
	for i, p := range s.Aligned().Points {
		if p.Sub(s.Mesh.Points[i]).Len() < .02 {
			t.Fatal("the stored mesh is already aligned")
		}
		switch owned[s.Segments[i]] {
		case "":
			loose++
		case "floor":
			if d := p.Sub(bed.Center()); math.Hypot(d[0], d[1]) < .2 {
				t.Fatalf("floor at %v, under the bed", p)
			}
		}
	}
	if loose == 0 {
		t.Error("every vertex is in an object")
	}
}
