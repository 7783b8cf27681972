package dataset

import (
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/pth"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestLEOsScanHasTheRawScansBoxes(t *testing.T) {
	raw, err1 := Load([]string{testenv.Data(t, "scannet/scans/scene0000_00")}, Options{})
	leo, err2 := Load([]string{testenv.Data(t, "datasets/leo")}, Options{})
	if err := errors.Join(err1, err2); err != nil || len(leo.Scenes[0].Objects) != 67 {
		t.Fatalf("%v, or not 67 objects", err)
	}
	for _, o := range leo.Scenes[0].Objects {
		if want := raw.Scenes[0].Object(o.ID); o.Label != want.Label || o.Min.Sub(want.Min).Len() > 0.001 || o.Max.Sub(want.Max).Len() > 0.001 {
			t.Errorf("%d %s %v, want %s %v", o.ID, o.Label, o.Box, want.Label, want.Box)
		}
	}
}

func TestKnownResultsOfRealClouds(t *testing.T) {
	for _, c := range []struct {
		path                               string
		points, objects, inNone, id, count int
		min, max                           pointcloud.Vec
	}{
		{"datasets/leo/scan_data/pcd_with_global_alignment/scene0000_00.pth", 81369, 67, 4357, 2, 2867, pointcloud.Vec{0.876, 0.931, 0.009}, pointcloud.Vec{1.417, 3.466, 1.224}},
		{"clouds/scene0000_00_vert.npy", 50000, 67, 2698, 0, 385, pointcloud.Vec{0.609, 3.405, 1.57}, pointcloud.Vec{2.354, 3.615, 2.143}},
		{"clouds/scene0001_00_vert.npy", 50000, 23, 1597, 0, 2426, pointcloud.Vec{-1.234, 2.098, 0.361}, pointcloud.Vec{-0.524, 3.372, 1.261}},
		{"clouds/scene0001_01_vert.npy", 50000, 23, 2929, 1, 2738, pointcloud.Vec{-2.024, -3.527, 0.01}, pointcloud.Vec{-1.257, -2.077, 0.789}},
		{"clouds/scene0002_00_vert.npy", 50000, 70, 12378, 0, 18, pointcloud.Vec{2.161, 1.204, 1.662}, pointcloud.Vec{2.231, 1.359, 1.921}},
		{"clouds/scene0002_01_vert.npy", 50000, 63, 12397, 0, 422, pointcloud.Vec{-1.44, -0.289, 0.528}, pointcloud.Vec{-1.324, 0.593, 1.01}},
		{"clouds/scene0003_00_vert.npy", 50000, 21, 3344, 1, 1750, pointcloud.Vec{0.893, -0.261, 0.786}, pointcloud.Vec{1.638, 1.6, 1.03}},
		{"clouds/scene0003_01_vert.npy", 50000, 22, 3540, 2, 3498, pointcloud.Vec{0.442, -0.124, 1.352}, pointcloud.Vec{1.0, 1.275, 2.455}},
		{"clouds/scene0003_02_vert.npy", 50000, 22, 2797, 0, 272, pointcloud.Vec{-0.288, 1.084, 0.825}, pointcloud.Vec{0.141, 1.482, 0.99}},
		{"clouds/scene0004_00_vert.npy", 50000, 14, 1557, 0, 1314, pointcloud.Vec{-0.481, 2.652, 0.087}, pointcloud.Vec{0.626, 4.614, 1.158}},
		{"clouds/scene0005_00_vert.npy", 50000, 17, 2899, 0, 4618, pointcloud.Vec{1.412, -2.444, 0.007}, pointcloud.Vec{1.965, 1.722, 1.152}},
		{"clouds/scene0005_01_vert.npy", 50000, 18, 1709, 1, 1735, pointcloud.Vec{0.448, -2.446, -0.009}, pointcloud.Vec{1.521, -0.842, 0.784}},
		{"clouds/scene0006_00_vert.npy", 50000, 44, 6556, 1, 2719, pointcloud.Vec{-0.042, -2.597, 0.072}, pointcloud.Vec{2.195, -0.728, 1.451}},
		{"clouds/scene0006_01_vert.npy", 50000, 47, 2994, 1, 1162, pointcloud.Vec{1.593, -0.608, 0.029}, pointcloud.Vec{2.201, 0.154, 0.762}},
		{"clouds/scene0006_02_vert.npy", 50000, 52, 3670, 0, 255, pointcloud.Vec{1.646, -1.048, 0.704}, pointcloud.Vec{2.217, -0.275, 0.93}},
	} {
		scan, err := Open(testenv.Data(t, c.path))
		if err != nil {
			t.Fatal(err)
		}
		m, err := scan.Mesh()
		if err != nil || len(m.Segments) != c.points || len(m.Groups) != c.objects {
			t.Fatalf("%s: %v, or not %d points and %d objects", c.path, err, c.points, c.objects)
		}
		g, inNone := m.Groups[slices.IndexFunc(m.Groups, func(g scene.Group) bool { return g.ID == c.id })], 0
		var points []pointcloud.Vec
		for v, segment := range m.Segments {
			if segment == g.Segments[0] {
				points = append(points, m.Mesh.Points[v])
			} else if segment < m.Groups[0].Segments[0] {
				inNone++
			}
		}
		if b := pointcloud.Bounds(points); inNone != c.inNone || len(points) != c.count || b.Min.Sub(c.min).Len() > 0.001 || b.Max.Sub(c.max).Len() > 0.001 {
			t.Errorf("%s: %d points in no object, and %d in %v", c.path, inNone, len(points), b)
		}
	}
}

// An array of the test cloud, which has five points: two of a chair, two of a table and a stray.
func perPoint(dtype string, values ...float64) pointcloud.TypedArray {
	if len(values) == 5 {
		return pointcloud.TypedArray{Shape: []int{5}, Type: dtype, Values: values}
	}
	return pointcloud.TypedArray{Shape: []int{5, len(values) / 5}, Type: dtype, Values: values}
}

var (
	cloudXYZ = perPoint("f4", 0, 0, 0, 0.5, 0.5, 1, 2, 0, 0, 3, 1, 0.75, 1, 3, 2)
	cloudRGB = perPoint("u1", 9, 9, 9, 9, 9, 9, 200, 0, 0, 200, 0, 0, 1, 1, 1)
)

func tuple(tensor bool, arrays ...pointcloud.TypedArray) pth.Tuple {
	return lists.Map(arrays, func(a pointcloud.TypedArray) any { return &pth.Array{TypedArray: a, Tensor: tensor} })
}

// vertices returns the test cloud as rows of position, colour and normal.
func vertices(dx float64) pointcloud.TypedArray {
	var values []float64
	for at := 0; at < 15; at += 3 {
		values = slices.Concat(values, []float64{cloudXYZ.Values[at] + dx}, cloudXYZ.Values[at+1:at+3], cloudRGB.Values[at:at+3], []float64{0, 0, 1})
	}
	return perPoint("f4", values...)
}

type layout map[string]any

func (l layout) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range l {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		switch content := content.(type) {
		case string:
			err = errors.Join(err, os.WriteFile(path, []byte(content), 0o600))
		case pointcloud.TypedArray:
			err = errors.Join(err, files.SaveArray(path, content))
		case *pointcloud.Mesh:
			err = errors.Join(err, fileio.WriteFile(path, func(w io.Writer) error { return pointcloud.WritePLY(w, content, pointcloud.ASCII) }))
		default:
			err = errors.Join(err, pth.Save(path, content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// These files are written to each format. Only LEO's and VoteNet's are also tested on real ones.
func TestCloudsAreReadAndWrittenBack(t *testing.T) {
	cloud, _ := files.PointsOf("", vertices(0))
	cloud.Properties = []pointcloud.Property{
		{Name: "instance", Type: "ushort", Values: []float64{1, 1, 2, 2, 0}}, {Name: "nyu40", Type: "uchar", Values: []float64{5, 5, 7, 7, 0}},
	}
	for name, c := range map[string]struct {
		files   layout
		dataset string
		classes int
	}{
		"LEO": {files: layout{
			"scan_data/pcd_with_global_alignment/a.pth": tuple(false, cloudXYZ, cloudRGB, perPoint("i8", 5, 5, 7, 7, 0), perPoint("i8", 0, 0, 1, 1, -100)),
			"scan_data/instance_id_to_name/a.json":      "\ufeff[\"chair\",\r\n\"table\"]",
		}},
		"SceneVerse's ARKitScenes": {layout{
			"pcd_with_global_alignment/40777060.pth": tuple(true, cloudXYZ, cloudRGB, perPoint("f8", 1, 1, 2, 2, 0)),
			"instance_id_to_label/40777060.pth":      &pth.Dict{Keys: []any{1, 2}, Values: []any{"chair", "table"}},
		}, "arkitscenes", 17},
		"Pointcept's ScanNet": {layout{
			"val/scene0001_00/coord.npy": cloudXYZ, "val/scene0001_00/color.npy": cloudRGB, "val/scene0001_00/normal.npy": cloudXYZ,
			"val/scene0001_00/instance.npy":  perPoint("i8", 0, 0, 1, 1, -1),
			"val/scene0001_00/segment20.npy": perPoint("i8", 4, 4, 6, 6, -1), "val/scene0001_00/segment200.npy": perPoint("i8", -1, -1, 3, 3, -1),
		}, "", 200},
		"Pointcept's ScanNet++": {layout{
			"val/a/coord.npy": cloudXYZ, "val/a/color.npy": cloudRGB, "top100.txt": "table\r\nchair\r\n",
			"val/a/instance.npy": perPoint("i2", 4, -1, -1, 4, 9, -1, 9, -1, -1, 9, 4, -1, -1, -1, -1),
			"val/a/segment.npy":  perPoint("i2", 1, -1, -1, 1, 0, -1, 0, -1, -1, 0, 1, -1, -1, -1, -1),
		}, "scannetpp", 2},
		"ScanRefer": {files: layout{
			"a_vert.npy": vertices(5), "a_aligned_vert.npy": vertices(0),
			"a_ins_label.npy": perPoint("u4", 1, 1, 2, 2, 0), "a_sem_label.npy": perPoint("u4", 5, 5, 7, 7, 0),
		}},
		"PLY": {files: layout{"a.ply": cloud}},
	} {
		t.Run(name, func(t *testing.T) {
			source, out := c.files.write(t), t.TempDir()
			d, err := Load([]string{source}, Options{})
			if err != nil {
				t.Fatal(err)
			}
			s := d.Scenes[0]
			if len(s.Objects) != 2 || s.Objects[0].Label != "chair" || s.Objects[1].Max != (pointcloud.Vec{3, 1, 0.75}) || s.Dataset != c.dataset || len(s.Classes) != c.classes {
				t.Fatalf("%+v", s)
			}
			locate, _ := ScanFolders([]string{source})
			path, _ := locate(s.ID)
			scan, _ := Open(path)
			m, err := scan.Mesh()
			if err != nil {
				t.Fatal(err)
			}
			// The chair goes, and the table gains a point.
			m.ID, m.Groups, m.Segments = s.ID+"_50", m.Groups[1:], append(m.Segments[2:], m.Segments[2])
			m.Mesh = pointcloud.Mesh{Points: append(m.Mesh.Points[2:], pointcloud.Vec{4, 1, 0.5}), Colors: append(m.Mesh.Colors[2:], [3]uint8{200, 90, 0})}
			m.Groups[0].ID = 0
			if _, err := SaveLike(out, m); err != nil {
				t.Fatal(err)
			}
			if d, err = Load([]string{out}, Options{}); err != nil {
				t.Fatal(err)
			}
			if got := d.Scenes[0].Objects; len(got) != 1 || got[0].ID != 0 || got[0].Label != "table" || got[0].Max[0] != 4 || *got[0].RGB != [3]uint8{200, 30, 0} {
				t.Errorf("%+v", got)
			}
			if plain, err := pointcloud.ReadNPY(filepath.Join(out, "a_50_vert.npy")); name == "ScanRefer" && (err != nil || math.Abs(plain.Values[27]-9) > 1e-4) {
				t.Errorf("the points that are not aligned: %v, %v", plain, err)
			}
		})
	}
}

func TestUnusableClouds(t *testing.T) {
	const scan, names = "pcd_with_global_alignment/a.pth", "instance_id_to_name/a.json"
	good := tuple(false, cloudXYZ, cloudRGB, perPoint("i8", 0, 0, 1, 1, -1))
	for want, l := range map[string]layout{
		"have no names":          {scan: good},
		"not a scan":             {scan: &pth.Dict{}},
		"entry 2":                {scan: good, names: `["chair", 7]`},
		"no annotated scene":     {scan: good[:2]},
		"15 instance labels":     {scan: tuple(false, cloudXYZ, cloudRGB, cloudRGB), names: `["chair"]`},
		"none of segment200.npy": {"a/coord.npy": cloudXYZ, "a/instance.npy": perPoint("i8", 0, 0, 1, 1, -1)},
		"has only 20":            {"a/coord.npy": cloudXYZ, "a/instance.npy": perPoint("i8", 0, 0, 1, 1, -1), "a/segment20.npy": perPoint("i8", 39, 39, 1, 1, -1)},
	} {
		if _, err := Load([]string{l.write(t)}, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
