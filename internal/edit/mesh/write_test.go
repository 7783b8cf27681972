package mesh

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestWriteNamesListsAndNeverReplaces(t *testing.T) {
	dir, r := t.TempDir(), succeeds(t)(Remove(den(), denCrate))
	for range 2 {
		if _, err := writeRescan(dir, r); err != nil {
			t.Fatal(err)
		}
	}
	if err := Write(dir, "scene9999_50", r); !errors.Is(err, fs.ErrExist) {
		t.Errorf("writing over a scan: %v", err)
	}
	r.Scan.Segments = r.Scan.Segments[1:]
	if Write(dir, "scene9999_60", r) == nil || Write(dir, "../scene9999_60", r) == nil {
		t.Error("a broken scan or a bad name was written")
	}
	ids, _ := scannet.ReadSplit(filepath.Join(dir, SplitFile))
	if entries, _ := os.ReadDir(dir); len(entries) != 3 || !slices.Equal(ids, []string{"scene9999_50", "scene9999_51"}) {
		t.Errorf("the folder holds %v and lists %v", entries, ids)
	}
	if s, err := Read(filepath.Join(dir, ids[0])); err != nil || s.Meta["edits"] != "remove 2 (crate)" || s.Groups[2].NYU40 != 10+denTable {
		t.Errorf("the scan did not come back as written: %v", err)
	}
}

// realEdits returns the folder of scene0000_00, the scan, and an edit of each kind of object 18.
func realEdits(tb testing.TB) (string, *scene.Mesh, map[string]Step) {
	dir := testenv.Data(tb, "scannet/scans/scene0000_00")
	scan, err := Read(dir)
	if err != nil {
		tb.Fatal(err)
	}
	return dir, scan, map[string]Step{
		"remove":  func(s *scene.Mesh) (*Result, error) { return Remove(s, 18) },
		"move":    func(s *scene.Mesh) (*Result, error) { return Move(s, 18, vec{0, -1, 0}) },
		"swap":    func(s *scene.Mesh) (*Result, error) { return Swap(s, 18, s, 28) },
		"recolor": func(s *scene.Mesh) (*Result, error) { return Recolor(s, 18, "red") },
	}
}

func TestRealScanReloadsWithTheSameBoxes(t *testing.T) {
	dir, scan, steps := realEdits(t)
	for _, id := range []int{16, 17, 32, 36, 53} {
		steps[scan.Groups[id].Label] = func(s *scene.Mesh) (*Result, error) { return Remove(s, id) }
	}
	before, _, _ := scannet.ReadScene(dir)
	for name, step := range steps {
		r, out := succeeds(t)(step(scan)), t.TempDir()
		written, err := writeRescan(out, r)
		id := written.Scene
		after, warnings, readErr := scannet.ReadScene(filepath.Join(out, id))
		if err != nil || readErr != nil || len(warnings) > 0 || len(after.Objects) != len(r.IDs) || len(r.IDs) < 66 {
			t.Fatalf("%s: %v, %v, %v, %d objects", name, err, readErr, warnings, len(after.Objects))
		}
		changed := lists.Filter(before.Objects, func(o scene.Object) bool {
			id, kept := r.IDs[o.ID]
			return kept && o.ID != 18 && (after.Objects[id].Box != o.Box || after.Objects[id].Label != o.Label)
		})
		if len(changed) > 0 {
			t.Errorf("%s changed %v", name, changed)
		}
	}
}

func BenchmarkEdit(b *testing.B) {
	dir, scan, steps := realEdits(b)
	steps["remove-couch"] = func(s *scene.Mesh) (*Result, error) { return Remove(s, 32) }
	steps["load"] = func(*scene.Mesh) (*Result, error) { // the baseline
		_, err := Read(dir)
		return nil, err
	}
	for _, name := range []string{"load", "remove", "remove-couch", "move", "swap", "recolor"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := steps[name](scan); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
