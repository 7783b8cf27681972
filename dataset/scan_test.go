package dataset

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOpenTellsKindsApart(t *testing.T) {
	at := func(root, name string) string { return filepath.Join(root, filepath.FromSlash(name)) }
	root := t.TempDir()
	for _, name := range []string{"scans/a/a_vh_clean_2.ply", "one/b_vert.npy", "one/b_bbox.npy", "two/c_vert.npy", "two/d_vert.npy", "e.ply"} {
		if err := os.MkdirAll(filepath.Dir(at(root, name)), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(at(root, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]Scan{
		"scans/a":        {ID: "a", Path: at(root, "scans/a"), reader: scanNet{}},
		"one":            {ID: "b", Path: at(root, "one/b"), reader: arrays{}},
		"two/c":          {ID: "c", Path: at(root, "two/c"), reader: arrays{}},
		"two/d_vert.npy": {ID: "d", Path: at(root, "two/d"), reader: arrays{}},
		"e.ply":          {ID: "", Path: at(root, "e.ply"), reader: labelledPLY{}},
	} {
		if got, err := Open(at(root, name)); got != want || err != nil {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"scans": "holds 1 scan; name one", "two": "holds 2 scans; name one", "absent": "absent"} {
		if _, err := Open(at(root, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if got, err := Owner(at(root, "scans/a/a_vh_clean_2.ply")); got.Path != at(root, "scans/a") || err != nil {
		t.Errorf("the mesh belongs to %+v, %v", got, err)
	}
}
