package dataset

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestLocate(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }
	for _, name := range []string{
		"scans/renamed/a_vh_clean_2.ply", "scans/renamed/a_vh_clean_2.labels.ply",
		"arrays/b_vert.npy", "arrays/b_aligned_vert.npy", "arrays/boxes_aligned_bbox.npy", "c.ply",
	} {
		if err := os.MkdirAll(filepath.Dir(at(name)), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(at(name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := Locate([]string{at("scans"), at("arrays"), at("c.ply")})
	want := map[string][]string{"a": {at("scans/renamed/a_vh_clean_2.ply")}, "b": {at("arrays/b_aligned_vert.npy")}, "c": {at("c.ply")}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
