package testenv

import (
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
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		read(t, path)
	})
}

// Accepted reports whether a reader took the file, and fails the test if its error does not name it.
func Accepted(t *testing.T, path string, err error) bool {
	t.Helper()
	if err != nil && !strings.Contains(err.Error(), path) {
		t.Errorf("the error does not name the file: %v", err)
	}
	return err == nil
}
