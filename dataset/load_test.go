package dataset

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/scene"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

const meshHeader = "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n"

// writeScan writes a scan that holds one couch, or no annotation at all.
func writeScan(t *testing.T, parent, id, label string) {
	prefix := filepath.Join(parent, id, id)
	write(t, prefix+"_vh_clean_2.ply", meshHeader+"end_header\n0 0 0\n2 1 1\n")
	write(t, prefix+".txt", "axisAlignment = 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1\n")
	if label != "" {
		write(t, prefix+"_vh_clean_2.0.010000.segs.json", `{"segIndices":[5,5]}`)
		write(t, prefix+".aggregation.json", `{"segGroups":[{"id":0,"objectId":0,"label":"`+label+`","segments":[5]}]}`)
	}
}

// download lays out three annotated scans and a test scan as ScanNet does.
func download(t *testing.T) string {
	root := filepath.Join(t.TempDir(), "data", "scannet")
	for _, id := range []string{"scene0001_00", "scene0001_01", "scene0002_00"} {
		writeScan(t, filepath.Join(root, "scans"), id, "couch")
	}
	writeScan(t, filepath.Join(root, "scans_test"), "scene0900_00", "")
	write(t, filepath.Join(root, "tasks", "scannetv2-labels.combined.tsv"), "raw_category\tnyu40class\ncouch\tsofa\n")
	write(t, filepath.Join(root, "meta_data", "scannetv2_val.txt"), "scene0002_00\nscene0003_00\n")
	return root
}

func load(o Options, paths ...string) (d *scene.Dataset, warnings string, err error) {
	o.Warn = func(w string) { warnings += w + "\n" }
	d, err = Load(paths, o)
	return d, warnings, err
}

func TestLayouts(t *testing.T) {
	root := download(t)
	for path, want := range map[string]int{".": 3, "scans": 3, "scans/scene0001_01": 1} {
		d, warnings, err := load(Options{}, filepath.Join(root, path))
		if err != nil {
			t.Fatal(err)
		}
		if len(d.Scenes) != want || d.Labels["nyu40"]["couch"] != "sofa" || len(d.Splits["val"]) != 2 {
			t.Errorf("%s: got %+v", path, d)
		}
		if strings.Contains(warnings, "no annotation: scene0900_00") != (path == ".") {
			t.Errorf("%s: warned %q", path, warnings)
		}
	}
}

func TestLinkedScans(t *testing.T) {
	root, links := download(t), t.TempDir()
	if err := os.Symlink(filepath.Join(root, "scans", "scene0002_00"), filepath.Join(links, "lounge")); err != nil {
		t.Skipf("needs symbolic links: %v", err)
	}
	if d, _, err := load(Options{}, links); err != nil || !slices.Equal(d.IDs(), []string{"scene0002_00"}) {
		t.Errorf("got %+v, %v", d, err)
	}
	if err := os.Symlink("gone", filepath.Join(links, "scene0004_00")); err != nil {
		t.Fatal(err)
	}
	if _, _, err := load(Options{}, links); err == nil || !strings.Contains(err.Error(), "scene0004_00") {
		t.Errorf("a dead link gives %v", err)
	}
}

func TestLabelledMeshIsToldByContent(t *testing.T) {
	path := testenv.File(t, "den.txt", meshHeader+"property int instance\nproperty int label\nend_header\n0 0 0 3 6\n2 1 1 3 6\n")
	if d, _, err := load(Options{}, path); err != nil || d.Scenes[0].Object(3).Label != "sofa" {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestBrokenScan(t *testing.T) {
	root := download(t)
	write(t, filepath.Join(root, "scans", "scene0001_01", "scene0001_01_vh_clean_2.ply"), "")
	if _, _, err := load(Options{}, root); err == nil || !strings.Contains(err.Error(), "scene0001_01_vh_clean_2.ply") || !strings.Contains(err.Error(), "Options.SkipBad") {
		t.Errorf("got %v", err)
	}
	if d, warnings, err := load(Options{SkipBad: true}, root); err != nil || len(d.Scenes) != 2 || !strings.Contains(warnings, "scene0001_01_vh_clean_2.ply") {
		t.Errorf("skipping: warned %q, %v", warnings, err)
	}
	// A scan outside the split is never opened.
	if d, warnings, err := load(Options{Split: "val"}, root); err != nil || len(d.Scenes) != 1 || !strings.Contains(warnings, "scene0003_00") {
		t.Errorf("val: warned %q, %v", warnings, err)
	}
}

func TestSameIDTwice(t *testing.T) {
	root, other := download(t), t.TempDir()
	writeScan(t, other, "scene0002_00", "couch")
	if d, warnings, err := load(Options{}, root, other); err != nil || len(d.Scenes) != 3 || !strings.Contains(warnings, "counted once: scene0002_00") {
		t.Errorf("equal copies: warned %q, %v", warnings, err)
	}
	writeScan(t, other, "scene0002_00", "bed")
	if _, _, err := load(Options{}, root, other); err == nil || !strings.Contains(err.Error(), root) || !strings.Contains(err.Error(), other) {
		t.Errorf("different copies: %v", err)
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	root := download(t)
	for i := range 40 {
		writeScan(t, filepath.Join(root, "scans"), fmt.Sprintf("scene01%02d_00", i), fmt.Sprint("class ", i))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var files [2]bytes.Buffer
	for i, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		d, _, err := load(Options{Progress: new(bytes.Buffer)}, root)
		if err == nil {
			err = scene.WriteIndex(&files[i], d)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("the indexes differ")
	}
}

func TestRealScanMatchesObjectTable(t *testing.T) {
	got, warnings, err := load(Options{}, testenv.Data(t, "scannet/scans"))
	if err != nil {
		t.Fatal(err)
	}
	want, _, err := load(Options{Scene: "scene0000_00"}, testenv.Data(t, "scannet/objects.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Scenes) != 1 || len(got.Scenes[0].Objects) != 67 || !strings.Contains(warnings, "scene0470_00") {
		t.Fatalf("read %v, warned %q", got.IDs(), warnings)
	}
	for i, w := range want.Scenes[0].Objects {
		g := got.Scenes[0].Objects[i]
		if g.ID != w.ID || g.Label != w.Label || math.Max(g.Min.Sub(w.Min).Len(), g.Max.Sub(w.Max).Len()) > 0.001 {
			t.Errorf("got %+v, want %+v", g, w)
		}
	}
}

func BenchmarkLoadObjectTable(b *testing.B) {
	path := testenv.Data(b, "scannet/objects.jsonl")
	for b.Loop() {
		if _, err := Load([]string{path}, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
