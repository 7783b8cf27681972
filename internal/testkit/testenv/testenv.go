// Package testenv finds what some tests need beyond Go, and skips them where it is missing.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Data returns the path of a file in the real data that SCENEPROBE_DATA points to.
func Data(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("SCENEPROBE_DATA")
	if root == "" {
		tb.Skip("needs real data: set SCENEPROBE_DATA (see DEVELOPERS.md)")
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs %s in SCENEPROBE_DATA: %v", name, err)
	}
	return path
}

// Python returns an interpreter that can import the modules: SCENEPROBE_PYTHON, else python3.
func Python(tb testing.TB, modules ...string) string {
	tb.Helper()
	python := cmp.Or(os.Getenv("SCENEPROBE_PYTHON"), "python3")
	imports := strings.Join(append([]string{"sys"}, modules...), ", ")
	if err := exec.Command(python, "-c", "import "+imports).Run(); err != nil {
		tb.Skipf("needs Python with %v: install them, or set SCENEPROBE_PYTHON", modules)
	}
	return python
}

// File writes content to a new temporary file with the given name and returns its path.
func File(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// Meteor returns the folder of pycocoevalcap's meteor-1.5.jar, with its paraphrases under data.
func Meteor(tb testing.TB) string {
	tb.Helper()
	out, err := exec.Command(Python(tb, "pycocoevalcap"), "-c", "import pycocoevalcap; print(list(pycocoevalcap.__path__)[0])").Output()
	if err != nil {
		tb.Fatalf("asking Python for pycocoevalcap's folder: %v", err)
	}
	dir := filepath.Join(strings.TrimSpace(string(out)), "meteor")
	if _, err := os.Stat(filepath.Join(dir, "data", "paraphrase-en.gz")); err != nil {
		tb.Skipf("needs pycocoevalcap with METEOR's data: %v", err)
	}
	return dir
}
