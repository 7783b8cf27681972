package scene_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestServes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ward.txt")
	if err := os.WriteFile(path, []byte("pew; use: Sit on, pray at\ngurney; makeshift: sit on\nbench; makeshift: sit on\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	l, err := scene.DefaultLexicon().Extend(path)
	if err != nil {
		t.Fatal(err)
	}
	for label, want := range map[string]scene.Fitness{
		"sofas": scene.Fit, "red office chair": scene.Fit, "pew": scene.Fit, "lamp": scene.Unfit,
		"gurney": scene.Makeshift, "bench": scene.Makeshift, "high chair": scene.Makeshift, "object": scene.Makeshift, "zabuton": scene.Makeshift,
	} {
		if got := l.Serves(label, "sit on"); got != want {
			t.Errorf("%s: %d, want %d", label, got, want)
		}
	}
	if base := scene.DefaultLexicon(); !slices.Contains(l.Uses(), "pray at") || slices.Contains(base.Uses(), "pray at") || base.Serves("bench", "sit on") != scene.Fit {
		t.Error("a file's uses belong to the extended lexicon, and to it alone")
	}
}
