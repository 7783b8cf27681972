package fileio

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
)

// pending holds the names of the temporary files that are being written.
var pending sync.Map

// WriteFile calls write and puts its output at path, making folders as needed. The file appears
// whole or not at all, and on any failure an earlier file at path stays as it was. A device or a
// pipe is written to directly. Under a [Guard], no file is lost.
func WriteFile(path string, write func(io.Writer) error) error {
	if err := CheckOutput(path); err != nil {
		return err
	}
	return writeError(path, writeFile(path, write, current.Load()))
}

// UpdateFile is [WriteFile] for a list that was read in order to add to it, or for a cache. No [Guard] applies.
func UpdateFile(path string, write func(io.Writer) error) error {
	return writeError(path, writeFile(path, write, nil))
}

// Bytes returns the function with which [WriteFile] or [UpdateFile] writes data as it is.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func writeError(path string, err error) error {
	if err != nil {
		return Errorf(path, 0, "cannot write: %w", cause(err))
	}
	return nil
}

func writeFile(path string, write func(io.Writer) error, g *guard) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
	case old.IsDir():
		return errors.New("it is a folder; name a file in it")
	case !old.Mode().IsRegular():
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return fill(f, io.Discard, write)
	default:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temp := filepath.Join(filepath.Dir(path), fmt.Sprintf(".sceneprobe-%016x.tmp", rand.Uint64()))
	pending.Store(temp, nil)
	defer pending.Delete(temp)
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no modes to keep
	}
	sum := sha256.New()
	if err := fill(f, sum, write); err != nil {
		return err
	}
	if g == nil {
		return os.Rename(temp, path)
	}
	return g.replace(temp, path, sum.Sum(nil))
}

// fill writes f and also through a buffer, and closes f.
func fill(f *os.File, also io.Writer, write func(io.Writer) error) error {
	buf := bufio.NewWriterSize(io.MultiWriter(f, also), 1<<16)
	err := write(buf)
	if err == nil {
		err = buf.Flush()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return err
}

// RemovePending deletes half-written files. A program calls it when it is interrupted.
func RemovePending() {
	pending.Range(func(name, _ any) bool {
		_ = os.Remove(name.(string)) // the program is ending, and can do nothing about a failure
		return true
	})
}
