package fileio

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestAFailedWriteLeavesTheEarlierFile(t *testing.T) {
	path := testenv.File(t, "out.jsonl", "earlier")
	err := WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, errors.New("disk full"))
	})
	kept, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if err == nil || string(kept) != "earlier" || len(entries) != 1 {
		t.Errorf("error %v, content %.20q, %d files", err, kept, len(entries))
	}
}

func TestAMisspeltFileGetsASuggestion(t *testing.T) {
	path := testenv.File(t, "answers.jsonl", "")
	_, err := ReadText(strings.TrimSuffix(path, "l"))
	if !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), `did you mean "answers.jsonl"`) {
		t.Errorf("got %v", err)
	}
}
