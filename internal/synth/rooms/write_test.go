package rooms

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func written(t *testing.T, cores int) map[string][]byte {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	dir := t.TempDir()
	if _, err := Write(dir, Options{Seed: 5, Train: 4, Val: 3}); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[path], err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestWrite(t *testing.T) {
	files := written(t, 1)
	if !maps.EqualFunc(files, written(t, 4), bytes.Equal) {
		t.Error("one core and four wrote different bytes")
	}
	for path, want := range map[string]string{
		"scannetv2_val.txt":                   "scene9004_00\nscene9005_00\nscene9006_00\nscene9006_01\n",
		"scannetv2-labels.combined.tsv":       "\tcouch\tcouch\t6\tsofa\n",
		"questions_train.json":                `"question_id":"train-scene9000-0"`,
		"scans/scene9006_01/scene9006_01.txt": "not a real scan",
	} {
		if !strings.Contains(string(files[path]), want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
}

func TestWriteRefusesNegativeCounts(t *testing.T) {
	if _, err := Write(t.TempDir(), Options{Val: -1}); err == nil {
		t.Error("no error")
	}
}

func BenchmarkWrite(b *testing.B) {
	for b.Loop() {
		if _, err := Write(b.TempDir(), Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
