package fileio

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAGuardedInputIsNotWrittenUnderAnyName(t *testing.T) {
	dir := t.TempDir()
	input, other, link := filepath.Join(dir, "input"), filepath.Join(dir, "other"), filepath.Join(dir, "link")
	write := func(path string) error {
		return WriteFile(path, func(w io.Writer) error { _, err := io.WriteString(w, "text"); return err })
	}
	if err := errors.Join(write(input), write(other), os.Link(input, link)); err != nil {
		t.Fatal(err)
	}
	release := Guard("test", func(string) {})
	defer release()
	if _, err := ReadText(input); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{input, link} {
		if !errors.Is(write(path), ErrOwnInput) || !errors.Is(CheckOutput(path), ErrOwnInput) {
			t.Errorf("%s may be written", path)
		}
	}
	if err := errors.Join(CheckOutput(other), write(other)); err != nil {
		t.Errorf("a file that was not read: %v", err)
	}
	if release(); write(input) != nil {
		t.Error("the guard outlasts its release")
	}
}
