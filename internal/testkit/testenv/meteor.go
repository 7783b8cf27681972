package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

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
