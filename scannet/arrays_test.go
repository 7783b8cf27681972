package scannet

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codeberg.org/sbinet/npyio/npy"
	"gonum.org/v1/gonum/mat"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

type arrayFiles map[string]any

// chairPoints is a sample of a chair from (0, 0, 0) to (1, 1, 1), a wall and a stray point, moved along x.
func chairPoints(dx float64) *mat.Dense {
	return mat.NewDense(4, 6, []float64{dx, 0, 0, 10, 0, 0, dx + 1, 1, 0.95, 30, 0, 0, dx + 3, 0, 0, 0, 0, 0, dx + 9, 9, 9, 0, 0, 0})
}

func chairBox(dx float64, id ...float64) *mat.Dense {
	return mat.NewDense(1, 7+len(id), append([]float64{dx + 0.5, 0.5, 0.5, 1, 1, 1, 5}, id...))
}

func labelled(arrays arrayFiles) arrayFiles {
	all := arrayFiles{files.InstancesSuffix: []uint32{8, 8, 1, 0}, files.ClassesSuffix: []int64{5, 5, 1, 0}}
	maps.Copy(all, arrays)
	return all
}

func (arrays arrayFiles) read(t *testing.T) (scene.Scene, []string, error) {
	prefix := filepath.Join(t.TempDir(), smallID)
	for suffix, array := range arrays {
		var b bytes.Buffer
		must(t, npy.Write(&b, array))
		must(t, os.WriteFile(prefix+suffix, b.Bytes(), 0o600))
		if got, ok := files.ArrayPrefix(prefix + suffix); !ok || got != prefix {
			t.Errorf("ArrayPrefix(%q) = %q, %v", prefix+suffix, got, ok)
		}
	}
	return ReadArrays(prefix)
}

func TestArraysAreAlignedOnce(t *testing.T) {
	back := mat.NewDense(4, 4, []float64{1, 0, 0, -5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1})
	for name, files := range map[string]arrayFiles{
		"VoteNet":         {files.PointsSuffix: chairPoints(0), files.BoxesSuffix: chairBox(0)},
		"ScanRefer":       {files.PointsSuffix: chairPoints(5), files.AlignedPointsSuffix: chairPoints(0), files.BoxesSuffix: chairBox(5, 7), files.AlignedBoxesSuffix: chairBox(0, 7)},
		"MMDetection3D":   {files.PointsSuffix: chairPoints(5), files.MatrixSuffix: back, "_unaligned_bbox.npy": chairBox(5), files.AlignedBoxesSuffix: chairBox(0)},
		"already aligned": {files.PointsSuffix: chairPoints(0), files.MatrixSuffix: back, files.AlignedBoxesSuffix: chairBox(0)},
	} {
		t.Run(name, func(t *testing.T) {
			s, warnings, err := labelled(files).read(t)
			if err != nil || warnings != nil || s.Incomplete || s.Vocabulary != "nyu40" || s.ID != smallID {
				t.Fatalf("%+v, %v, %v", s, warnings, err)
			}
			wall := pointcloud.Vec{3, 0, 0}
			sameObjects(t, s.Objects, []scene.Object{
				{ID: 0, Label: "wall", Box: pointcloud.Box{Min: wall, Max: wall}, Centroid: &wall, RGB: &[3]uint8{}},
				{ID: 7, Label: "chair", Box: pointcloud.Box{Max: pointcloud.Vec{1, 1, 1}}, Centroid: &pointcloud.Vec{0.5, 0.5, 0.475}, RGB: &[3]uint8{20}},
			}, 1e-12)
		})
	}
}

func TestBoxesAloneAreIncomplete(t *testing.T) {
	for _, c := range []struct {
		files   arrayFiles
		id      int
		warning string
	}{
		{arrayFiles{files.AlignedBoxesSuffix: chairBox(0, 7)}, 7, ""},
		{arrayFiles{files.BoxesSuffix: chairBox(0)}, 0, "row numbers"},
		{arrayFiles{files.BoxesSuffix: chairBox(0, 7)}, 7, "may not be axis-aligned"},
		{labelled(arrayFiles{files.PointsSuffix: chairPoints(5), files.AlignedBoxesSuffix: chairBox(0, 7)}), 7, "do not lie in the boxes"},
	} {
		s, warnings, err := c.files.read(t)
		if err != nil || !s.Incomplete || len(s.Objects) != 1 || s.Objects[0].ID != c.id || s.Objects[0].Max != (pointcloud.Vec{1, 1, 1}) {
			t.Errorf("%+v, %v", s, err)
		}
		if text := strings.Join(warnings, ""); !strings.Contains(text, c.warning) || (text == "") != (c.warning == "") {
			t.Errorf("warnings %q, want %q", warnings, c.warning)
		}
	}
}

func TestUnusableArrays(t *testing.T) {
	points := chairPoints(0)
	for want, files := range map[string]arrayFiles{
		"has 4 points, but": labelled(arrayFiles{files.PointsSuffix: points, files.ClassesSuffix: []int64{1}}),
		"whole numbers":     labelled(arrayFiles{files.PointsSuffix: points, files.ClassesSuffix: []float64{1, 1, 1, 0.5}}),
		"shape is [4]":      labelled(arrayFiles{files.PointsSuffix: []float64{1, 2, 3, 4}}),
		"together":          {files.PointsSuffix: points, files.ClassesSuffix: []int64{1, 1, 1, 1}},
		"row 1 is":          {files.AlignedBoxesSuffix: chairBox(0, 0.5)},
	} {
		if _, _, err := files.read(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	none := make([]uint32, 4)
	for _, files := range []arrayFiles{
		{files.PointsSuffix: points},
		{files.PointsSuffix: points, files.InstancesSuffix: none, files.ClassesSuffix: none, files.BoxesSuffix: mat.NewDense(1, 8, nil)},
	} {
		if _, _, err := files.read(t); !errors.Is(err, ErrNoAnnotation) {
			t.Errorf("error %v, want ErrNoAnnotation", err)
		}
	}
}

func TestRealArrays(t *testing.T) {
	for name, want := range map[string]struct{ objects, exact int }{
		"votenet/scene0000_01_vert.npy":       {72, 29},
		"boxes/scene0011_00_aligned_bbox.npy": {27, 27},
		"boxes/scene0015_00_aligned_bbox.npy": {40, 40},
		"boxes/scene0019_00_aligned_bbox.npy": {16, 16},
	} {
		prefix, _ := files.ArrayPrefix(testenv.Data(t, name))
		s, warnings, err := ReadArrays(prefix)
		if err != nil || warnings != nil || len(s.Objects) != want.objects || s.Incomplete != (want.objects == want.exact) {
			t.Fatalf("%s: %d objects, incomplete %v, %v, %v", name, len(s.Objects), s.Incomplete, warnings, err)
		}
		table := scene.Scene{Objects: tableObjects(t, s.ID)}
		var gaps []float64
		for _, o := range s.Objects {
			gaps = append(gaps, boxGap(o.Box, table.Object(o.ID).Box))
		}
		slices.Sort(gaps)
		if gaps[want.exact-1] > 0.001 || gaps[len(gaps)-1] > 0.075 { // the second is a regression floor
			t.Errorf("%s: boxes differ from the table by %v", name, gaps)
		}
	}
}
