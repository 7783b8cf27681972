package testenv

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// FuzzFile fuzzes a reader of files: it calls read with the path of a file that holds each input.
func FuzzFile(f *testing.F, seeds []string, read func(t *testing.T, path string)) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	path := filepath.Join(f.TempDir(), "input")
	fill := Refilled(f, path)
	f.Fuzz(func(t *testing.T, data []byte) {
		fill(t, string(data))
		read(t, path)
	})
}

// Refilled makes a file, and returns what replaces its content. The file stays open and is never emptied first,
// which would make some file systems write each of a fuzzer's inputs to the disk.
func Refilled(f *testing.F, path string) func(t *testing.T, content string) {
	made := os.MkdirAll(filepath.Dir(path), 0o700)
	file, err := os.Create(path)
	if err = cmp.Or(made, err); err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = file.Close() })
	return func(t *testing.T, content string) {
		_, err := file.WriteAt([]byte(content), 0)
		if err = cmp.Or(err, file.Truncate(int64(len(content)))); err != nil {
			t.Fatal(err)
		}
	}
}

// Accepted reports whether a reader took the file, and fails the test if its error does not name it.
func Accepted(t *testing.T, path string, err error) bool {
	t.Helper()
	if err != nil && !strings.Contains(err.Error(), path) {
		t.Errorf("the error does not name the file: %v", err)
	}
	return err == nil
}
