package fileio

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

// A mark lies outside a file's bytes, since other programs read them and most formats have no room
// for it. It is an extended attribute or, on a file system without those, a note in the user's cache.
// A mark that is lost costs only a copy that need not have been kept, so failures are ignored.

// setMark marks a draft that is about to become path.
func setMark(draft, path, mark string) {
	if setAttribute(draft, mark) {
		return
	}
	if note := noteOf(path); note != "" && os.MkdirAll(filepath.Dir(note), 0o777) == nil {
		_ = os.WriteFile(note, []byte(mark), 0o600)
	}
}

func hasMark(path, mark string) bool {
	if attribute(path) == mark {
		return true
	}
	note, _ := os.ReadFile(noteOf(path))
	return string(note) == mark
}

// noteOf returns the file that holds the mark of path, or "" if there is no place for one.
func noteOf(path string) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	absolute, _ := filepath.Abs(path)
	dir, _ := filepath.EvalSymlinks(filepath.Dir(absolute))
	return filepath.Join(cache, "sceneprobe", "written", fmt.Sprintf("%.16x", sha256.Sum256([]byte(filepath.Join(dir, filepath.Base(path))))))
}
