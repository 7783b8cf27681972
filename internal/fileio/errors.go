// Package fileio reads users' files however they were saved, and writes ours whole or not at all.
package fileio

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
)

// Errorf returns an error that reads "path:line: message", or "path: message" where line is 0.
func Errorf(path string, line int, format string, args ...any) error {
	if line > 0 {
		path = fmt.Sprintf("%s:%d", path, line)
	}
	return fmt.Errorf("%s: %w", path, fmt.Errorf(format, args...))
}

// notFound is a missing file, worded for people. It matches fs.ErrNotExist.
type notFound struct{ hint string }

func (e notFound) Error() string { return "no such file or folder" + e.hint }
func (e notFound) Unwrap() error { return fs.ErrNotExist }

// OpenError rewords the system's error about path, and suggests a neighbour for a misspelt name.
func OpenError(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		entries, _ := os.ReadDir(filepath.Dir(path)) // without them there is just no suggestion
		names := lists.Map(entries, os.DirEntry.Name)
		return Errorf(path, 0, "%w", notFound{suggest.Hint(filepath.Base(path), names)})
	}
	return Errorf(path, 0, "%w", cause(err))
}

// cause strips the operation and the path from a system error.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
