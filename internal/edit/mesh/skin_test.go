package mesh

import (
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

func denCloud() *scene.Mesh {
	s := den()
	s.Mesh.Faces = nil
	for v, p := range s.Mesh.Points { // no scan is a lattice
		s.Mesh.Points[v] = p.Add(vec{noise(v, 0), noise(v, 1), noise(v, 2)}.Mul(0.004))
	}
	return withSkin(s)
}

func TestACloudsHoleIsFilledAsThicklyAsTheRest(t *testing.T) {
	r, err := Remove(denCloud(), denCrate)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		hole  pointcloud.Box
		color [3]uint8
	}{
		"floor": {pointcloud.Box{Min: vec{0.55, 0.05, -0.02}, Max: vec{1.05, 0.45, 0.02}}, [3]uint8{200, 200, 160}},
		"wall":  {pointcloud.Box{Min: vec{0.55, -0.02, 0.1}, Max: vec{1.05, 0.02, 0.5}}, [3]uint8{200, 170, 160}},
	} {
		n := 0
		for v, p := range r.Scan.Mesh.Points {
			if c.hole.Contains(p) {
				if n++; toVec(r.Scan.Mesh.Colors[v]).Sub(toVec(c.color)).Len() > 15 {
					t.Fatalf("%s: a new point is %v, want about %v", name, r.Scan.Mesh.Colors[v], c.color)
				}
			}
		}
		if n < 64 || n > 96 { // 0.2 square metres at a spacing of 5 cm hold 80
			t.Errorf("%s: %d points in the hole", name, n)
		}
	}
	if left := (pointcloud.Box{Min: vec{0.4, 0.05, 0.05}, Max: vec{1.2, 0.6, 0.7}}); slices.ContainsFunc(r.Scan.Mesh.Points, left.Contains) {
		t.Error("some of the crate is left")
	}
}

func TestACloudIsRefusedAsAMeshIs(t *testing.T) {
	cloud := denCloud()
	for name, edit := range map[string]Step{
		"a table with a cup": func(s *scene.Mesh) (*Result, error) { return Remove(s, denTable) },
		"into the table":     func(s *scene.Mesh) (*Result, error) { return Move(s, denCrate, vec{1.3, 2, 0}) },
		"into a mesh":        func(s *scene.Mesh) (*Result, error) { return Swap(den(), denCrate, s, denPebble) },
	} {
		if _, err := edit(cloud); !errors.As(err, new(*Refusal)) {
			t.Errorf("%s: error %v, want a refusal", name, err)
		}
	}
}

func TestACopyKeepsTheUnitsAndAxesOfItsSource(t *testing.T) {
	room, dir := den(), t.TempDir()
	cloud := pointcloud.Mesh{Points: lists.Map(room.Mesh.Points, func(p vec) vec { return vec{p[0], p[2], -p[1]}.Mul(1000) })}
	cloud.Properties = []pointcloud.Property{
		{Name: "instance", Type: "int", Values: lists.Map(room.Segments, func(id int) float64 { return float64(id) })},
		{Name: "nyu40", Type: "int", Values: lists.Map(room.Segments, func(id int) float64 { return []float64{2, 1, 29, 7, 40, 11, 40}[id] })},
	}
	var file strings.Builder
	script := Script{Frame: scene.Frame{Units: "mm", Up: "y"}}
	if err := errors.Join(pointcloud.WritePLY(&file, &cloud, pointcloud.LittleEndian), script.Remove("2")); err != nil {
		t.Fatal(err)
	}
	record, err := script.Run(testenv.File(t, "den.ply", file.String()), dir, "")
	if err != nil {
		t.Fatal(err)
	}
	copied, err := pointcloud.ReadPLY(record.Path)
	if err != nil {
		t.Fatal(err)
	}
	hole := pointcloud.Box{Min: vec{600, -20, -400}, Max: vec{1000, 20, -100}}
	if len(copied.Faces) > 0 || copied.Points[1].Sub(cloud.Points[1]).Len() > 1e-3 || !slices.ContainsFunc(copied.Points, hole.Contains) {
		t.Errorf("%d faces, or the points have moved to %v, or the hole is open", len(copied.Faces), pointcloud.Bounds(copied.Points))
	}
	if err := Write(dir, record.Scene, newResult(room)); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second scan of the name: %v", err)
	}
}

// Each layout of the real scans is edited, written back and read again.
func TestRealCloudsKeepTheirLayout(t *testing.T) {
	for _, c := range []struct{ source, remove, recolor, want string }{
		{"clouds/scene0000_00_vert.npy", "18", "32=red", "scene0000_50"},
		{"datasets/leo/scan_data/pcd_with_global_alignment/scene0000_00.pth", "18", "32=red", "pcd_with_global_alignment/scene0000_50.pth"},
	} {
		var script Script
		source, dir := testenv.Data(t, c.source), t.TempDir()
		if err := errors.Join(script.Remove(c.remove), script.Recolor(c.recolor)); err != nil {
			t.Fatal(err)
		}
		record, err := script.Run(source, dir, "")
		if err != nil || record.Path != filepath.Join(dir, c.want) {
			t.Fatalf("%+v, %v", record, err)
		}
		before, err1 := dataset.Load([]string{source}, dataset.Options{})
		after, err2 := dataset.Load([]string{dir}, dataset.Options{})
		if err := errors.Join(err1, err2); err != nil || len(after.Scenes[0].Objects) != 66 {
			t.Fatalf("%s: %v, or not 66 objects", c.source, err)
		}
		for old, id := range record.IDs {
			was, is := before.Scenes[0].Object(old), after.Scenes[0].Object(id)
			if gap := math.Max(was.Min.Sub(is.Min).Len(), was.Max.Sub(is.Max).Len()); was.Label != is.Label || gap > 1e-6 && was.Label != "floor" {
				t.Errorf("%s: %s %d became %s, %.3f m off", c.source, was.Label, old, is.Label, gap)
			}
		}
		if red := after.Scenes[0].Object(record.IDs[32]).RGB; red[0] < 2*red[1] {
			t.Errorf("%s: the recoloured object is %v", c.source, red)
		}
	}
}

// BenchmarkCloudsAgainstMesh tries to remove each loose object of a scan, as a mesh and as two clouds.
func BenchmarkCloudsAgainstMesh(b *testing.B) {
	removable := func(name string) (ids []int) {
		scan, err := Read(testenv.Data(b, name))
		if err != nil {
			b.Fatal(err)
		}
		for _, g := range scan.Groups {
			if _, err := Remove(scan, g.ID); err == nil {
				ids = append(ids, g.ID)
			}
		}
		return ids
	}
	for b.Loop() {
		mesh := removable("scannet/scans/scene0000_00")
		b.ReportMetric(float64(len(mesh)), "mesh")
		for unit, name := range map[string]string{"pth": "datasets/leo/scan_data/pcd_with_global_alignment/scene0000_00.pth", "sample": "clouds/scene0000_00_vert.npy"} {
			cloud := removable(name)
			b.ReportMetric(float64(len(cloud)), unit)
			b.ReportMetric(float64(len(lists.Filter(cloud, func(id int) bool { return slices.Contains(mesh, id) }))), unit+"-and-mesh")
		}
	}
}
