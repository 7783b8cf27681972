package scannet

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const smallID = "scene9000_00"

// smallScan has ids out of order, segment ids far above the vertex count, a vertex in no object,
// and an alignment that takes (x, y, z) to (10 - y, x, z).
func smallScan() *Scan {
	return &Scan{
		ID: smallID, Type: "Living room / Lounge", Meta: map[string]string{"colorWidth": "1296"},
		Alignment: mgl64.Mat4{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1},
		Mesh: pointcloud.Mesh{
			Points: []pointcloud.Vec{{0, 0, 0}, {1, 2, 3}, {50, 50, 50}, {4, 4, 0}, {5, 5, 1}, {2, 1, 0}},
			Colors: [][3]uint8{{10, 0, 0}, {20, 0, 0}, {9, 9, 9}, {0, 200, 0}, {0, 0, 7}, {32, 0, 0}},
			Faces:  [][3]int{{0, 1, 5}},
		},
		Segments: []int{3, 900000, 1, 5000000000, 8, 3},
		Groups: []Group{
			{ID: 7, Label: "trash can", Segments: []int{5000000000}, NYU40: 39},
			{ID: 0, Label: "chair", Segments: []int{900000, 3}, NYU40: 5},
			{ID: 2, Label: "café sign", Segments: []int{8}},
		},
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// onDisk is a written scan that a test may damage.
type onDisk struct {
	*testing.T
	dir string
}

func written(t *testing.T, s *Scan) onDisk {
	t.Helper()
	d := onDisk{t, filepath.Join(t.TempDir(), "my scan")}
	must(t, WriteScan(d.dir, s))
	return d
}

func (d onDisk) path(suffix string) string { return filepath.Join(d.dir, smallID+suffix) }

func (d onDisk) remove(suffixes ...string) {
	for _, suffix := range suffixes {
		must(d, os.Remove(d.path(suffix)))
	}
}

func (d onDisk) edit(suffix string, change func(string) string) {
	text, err := os.ReadFile(d.path(suffix))
	must(d, err)
	changed := change(string(text))
	if changed == string(text) {
		d.Fatalf("the edit left %s as it was", suffix)
	}
	must(d, os.WriteFile(d.path(suffix), []byte(changed), 0o600))
}

func (d onDisk) replace(suffix string, pairs ...string) {
	d.edit(suffix, strings.NewReplacer(pairs...).Replace)
}

// slowObjects is the oracle for ReadScene: it gathers each object's points from the loaded scan.
func slowObjects(tb testing.TB, dir string) []scene.Object {
	s, err := ReadScan(dir)
	must(tb, err)
	return slowMeasure(s)
}

func slowMeasure(s *Scan) (objects []scene.Object) {
	mesh := s.Aligned()
	for _, g := range s.Groups {
		var points []pointcloud.Vec
		var sum, color pointcloud.Vec
		for i, segment := range s.Segments {
			if slices.Contains(g.Segments, segment) && mesh.Points[i].Len() < math.Inf(1) {
				c := mesh.Colors[i]
				points, sum = append(points, mesh.Points[i]), sum.Add(mesh.Points[i])
				color = color.Add(pointcloud.Vec{float64(c[0]), float64(c[1]), float64(c[2])})
			}
		}
		n := float64(len(points))
		if n == 0 {
			continue
		}
		rgb := [3]uint8{uint8(color[0] / n), uint8(color[1] / n), uint8(color[2] / n)}
		objects = append(objects, scene.Object{ID: g.ID, Label: g.Label, Box: pointcloud.Bounds(points), Centroid: new(sum.Mul(1 / n)), RGB: &rgb})
	}
	sortByID(objects)
	return objects
}

// boxGap returns the largest difference between two boxes' coordinates.
func boxGap(a, b pointcloud.Box) (gap float64) {
	for k := range 3 {
		gap = max(gap, math.Abs(a.Min[k]-b.Min[k]), math.Abs(a.Max[k]-b.Max[k]))
	}
	return gap
}

func sameObjects(t *testing.T, got, want []scene.Object, metres float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d objects, want %d", len(got), len(want))
	}
	for i, g := range got {
		w := want[i]
		if g.ID != w.ID || g.Label != w.Label || boxGap(g.Box, w.Box) > metres || g.Centroid.Sub(*w.Centroid).Len() > metres || *g.RGB != *w.RGB {
			t.Errorf("object %+v, want %+v", g, w)
		}
	}
}

func TestReadSceneAlignsOnceAndKeepsIDs(t *testing.T) {
	d := written(t, smallScan())
	s, warnings, err := ReadScene(d.dir)
	if err != nil || warnings != nil || s.ID != smallID || s.Type != "Living room / Lounge" {
		t.Fatalf("%+v, %v, %v", s, warnings, err)
	}
	chair := scene.Object{
		Label: "chair", Box: pointcloud.Box{Min: pointcloud.Vec{8, 0, 0}, Max: pointcloud.Vec{10, 2, 3}},
		Centroid: &pointcloud.Vec{9, 1, 1}, RGB: &[3]uint8{20, 0, 0},
	}
	sameObjects(t, s.Objects[:1], []scene.Object{chair}, 1e-12)
	sameObjects(t, s.Objects, slowObjects(t, d.dir), 1e-12)
	if s.Objects[1].ID != 2 || s.Objects[2].ID != 7 {
		t.Errorf("objects %+v", s.Objects)
	}
}

func TestWriteScanLoadsBack(t *testing.T) {
	want := smallScan()
	got, err := ReadScan(written(t, want).dir)
	must(t, err)
	again, err := ReadScan(written(t, got).dir)
	must(t, err)
	want.Mesh.Properties = []pointcloud.Property{{Name: "alpha", Type: "uchar", Values: slices.Repeat([]float64{255}, 6)}}
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(again, want) {
		t.Errorf("loaded %+v, then %+v; want %+v", got, again, want)
	}
	for _, id := range []string{"", "../x", "a/b"} {
		if want.ID = id; WriteScan(t.TempDir(), want) == nil {
			t.Errorf("id %q was written", id)
		}
	}
}

func TestOddScansGiveTheCleanResult(t *testing.T) {
	misfit := []string{"[5000000000]", "[71]", "[900000,3]", "[72,73]"}
	want := slowObjects(t, written(t, smallScan()).dir)
	for name, change := range map[string]func(onDisk){
		"high-resolution groups do not fit": func(d onDisk) { d.replace(files.FineGroupsSuffix, misfit...) },
		"only high-resolution groups fit":   func(d onDisk) { d.replace(files.GroupsSuffix, misfit...) },
		"only high-resolution groups":       func(d onDisk) { d.remove(files.GroupsSuffix) },
		"only the high-resolution mesh": func(d onDisk) {
			must(d, os.Rename(d.path(files.MeshSuffix), d.path("_vh_clean.ply")))
			must(d, os.Rename(d.path(files.SegmentsSuffix), d.path("_vh_clean.segs.json")))
		},
		"no label mesh":       func(d onDisk) { d.remove(files.LabelMeshSuffix) },
		"class outside nyu40": func(d onDisk) { d.replace(files.LabelMeshSuffix, "\xff\x05\x00", "\xff\x95\x00") },
		"segment twice":       func(d onDisk) { d.replace(files.GroupsSuffix, "[900000,3]", "[3,900000,3]") },
		"ids as text":         func(d onDisk) { d.replace(files.GroupsSuffix, `"objectId":7`, `"objectId":"7"`) },
		"retyped groups": func(d onDisk) {
			d.replace(files.GroupsSuffix, "[900000,3]", `[900000.0,"3"]`, "trash can", "trash\u00a0can ")
		},
		"Windows-1252": func(d onDisk) { d.replace(files.GroupsSuffix, "é", "\xe9") },
		"CRLF":         func(d onDisk) { d.replace(files.MetaSuffix, "\n", "\r\n\r\n") },
		"spaced segments": func(d onDisk) {
			d.replace(files.SegmentsSuffix, ",", " ,\r\n  ", "{\"params", "\xef\xbb\xbf{\"params")
		},
		"macOS litter": func(d onDisk) {
			must(d, os.WriteFile(filepath.Join(d.dir, "._"+smallID+files.MeshSuffix), nil, 0o600))
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := written(t, smallScan())
			change(d)
			s, warnings, err := ReadScene(d.dir)
			if err != nil || warnings != nil {
				t.Fatal(warnings, err)
			}
			sameObjects(t, s.Objects, want, 1e-12)
			sameObjects(t, slowObjects(t, d.dir), want, 0)
		})
	}
}

func TestBrokenScansAreNamed(t *testing.T) {
	for want, damage := range map[string]func(onDisk){
		"missing " + smallID + files.SegmentsSuffix: func(d onDisk) { d.remove(files.SegmentsSuffix) },
		"missing " + smallID + files.GroupsSuffix:   func(d onDisk) { d.remove(files.GroupsSuffix, files.FineGroupsSuffix) },
		"missing " + smallID + files.MeshSuffix:     func(d onDisk) { d.remove(files.MeshSuffix) },
		"missing " + smallID + files.MetaSuffix:     func(d onDisk) { d.remove(files.MetaSuffix) },
		files.MeshSuffix + " has 6 vertices, but ":  func(d onDisk) { d.replace(files.SegmentsSuffix, "[3,", "[3,3,") },
		files.SegmentsSuffix + " lists 5":           func(d onDisk) { d.replace(files.SegmentsSuffix, "[3,", "[") },
		"segs.json: a segment id is null":           func(d onDisk) { d.replace(files.SegmentsSuffix, "[3,", "[null,") },
		"aggregation.json: a segment id is null":    func(d onDisk) { d.replace(files.GroupsSuffix, "[8]", "[null]") },
		files.SegmentsSuffix + ":1: unexpected end": func(d onDisk) { d.edit(files.SegmentsSuffix, func(s string) string { return s[:len(s)-3] }) },
		`element "face", row 1`:                     func(d onDisk) { d.edit(files.MeshSuffix, func(s string) string { return s[:len(s)-3] }) },
		".txt:1: axisAlignment has 15":              func(d onDisk) { d.replace(files.MetaSuffix, "= 0 ", "= ") },
		"objectId 7 is both":                        func(d onDisk) { d.replace(files.GroupsSuffix, `"objectId":2`, `"objectId":7`) },
		"3 of its segments are not in":              func(d onDisk) { d.replace(files.SegmentsSuffix, "3,900000,1,5000000000,8,3", "1,1,1,1,8,1") },
	} {
		d := written(t, smallScan())
		damage(d)
		_, _, fast := ReadScene(d.dir)
		_, slow := ReadScan(d.dir)
		for _, err := range []error{fast, slow} {
			if err == nil || errors.Is(err, ErrNoAnnotation) || !strings.Contains(err.Error(), want) {
				t.Errorf("error %v, want %q", err, want)
			}
		}
	}
}

func TestScanWithoutAnnotation(t *testing.T) {
	d := written(t, &Scan{ID: smallID, Mesh: smallScan().Mesh})
	if s, _, err := ReadScene(d.dir); !errors.Is(err, ErrNoAnnotation) || s.ID != smallID {
		t.Errorf("ReadScene = %+v, %v", s, err)
	}
	if s, err := ReadScan(d.dir); err != nil || !slices.Equal(s.Aligned().Points, smallScan().Mesh.Points) {
		t.Errorf("ReadScan = %+v, %v", s, err)
	}
}

func TestCopiesCanBeMerged(t *testing.T) {
	scan := smallScan()
	for _, g := range smallScan().Groups {
		g.ID += 10
		slices.Reverse(g.Segments)
		scan.Groups = append(scan.Groups, g)
	}
	s, _, err := ReadScene(written(t, scan).dir)
	if err != nil || scene.MergeCopies(&s) != 3 || s.Object(17).ID != 7 {
		t.Errorf("%+v, %v", s, err)
	}
}

func TestWhatIsLeftOutIsReported(t *testing.T) {
	scan := smallScan()
	scan.Mesh.Points[4][1] = math.NaN()
	d := written(t, scan)
	d.replace(files.MetaSuffix, alignmentKey, "other")
	s, warnings, err := ReadScene(d.dir)
	if err != nil || len(s.Objects) != 2 || s.Objects[0].Max != (pointcloud.Vec{2, 2, 3}) {
		t.Fatalf("%+v, %v", s, err)
	}
	for _, want := range []string{"NaN", "no axisAlignment", "object 2 (café sign) has no vertices"} {
		if !strings.Contains(strings.Join(warnings, "\n"), want) {
			t.Errorf("warnings %q lack %q", warnings, want)
		}
	}
}

// tableObjects returns one scan's objects from the real object table.
func tableObjects(t *testing.T, id string) []scene.Object {
	table, err := os.ReadFile(testenv.Data(t, "scannet/objects.jsonl"))
	must(t, err)
	var row struct{ Objects []scene.Object }
	for line := range bytes.Lines(table) {
		if bytes.Contains(line, []byte(id)) {
			must(t, json.Unmarshal(line, &row))
		}
	}
	return row.Objects
}

func TestRealScans(t *testing.T) {
	dir := testenv.Data(t, "scannet/scans/scene0000_00")
	s, warnings, err := ReadScene(dir)
	if err != nil || warnings != nil || len(s.Objects) != 67 {
		t.Fatal(len(s.Objects), warnings, err)
	}
	sameObjects(t, s.Objects, tableObjects(t, s.ID), 0.001)
	sameObjects(t, s.Objects, slowObjects(t, dir), 1e-9)
	scan, err := ReadScan(dir)
	must(t, err)
	rewritten, _, err := ReadScene(written(t, scan).dir)
	must(t, err)
	sameObjects(t, rewritten.Objects, s.Objects, 0)
	if _, _, err := ReadScene(testenv.Data(t, "scannet/scans/scene0470_00")); !errors.Is(err, ErrNoAnnotation) {
		t.Errorf("scene0470_00: %v", err)
	}
}

// BenchmarkReadScene sets ReadScene beside loading the whole scan.
func BenchmarkReadScene(b *testing.B) {
	dir := testenv.Data(b, "scannet/scans/scene0000_00")
	b.Run("ReadScene", func(b *testing.B) {
		for b.Loop() {
			_, _, err := ReadScene(dir)
			must(b, err)
		}
	})
	b.Run("ReadScan", func(b *testing.B) {
		for b.Loop() {
			_, err := ReadScan(dir)
			must(b, err)
		}
	})
}
