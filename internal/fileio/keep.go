package fileio

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Keep moves the file at path out of the way, to the first free name of path.kept-1, path.kept-2 and
// so on, and returns that name. The ending keeps it out of patterns such as *.jsonl. The name is
// empty where there is nothing to lose. Whatever replaces a file other than through [WriteFile] calls Keep first.
func Keep(path string) (kept string, err error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return "", nil //nolint:nilerr // the write that follows tells what is wrong with the path
	}
	for n := 1; ; n++ {
		kept = fmt.Sprintf("%s.kept-%d", path, n)
		place, err := os.OpenFile(kept, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) // no other process can take the name now
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err == nil {
			place.Close()
			if err = os.Rename(path, kept); err == nil {
				return kept, nil
			}
			_ = os.Remove(kept) // it is empty
		}
		return "", fmt.Errorf("the file that is there cannot be kept as %s (%s); move it, or write to another name", kept, cause(err).Error())
	}
}

// Unrepeatable says that the command under way could not write the same files again, as when a
// language model words them. They get no mark, so whatever would replace them keeps them.
func Unrepeatable() {
	if g := current.Load(); g != nil {
		g.unrepeatable.Store(true)
	}
}

// replace puts the finished draft, whose SHA-256 is sum, at path. A file that is there is kept first,
// unless it has the same bytes or is an unchanged output of the same command.
func (g *guard) replace(draft, path string, sum []byte) error {
	var kept string
	if old := sumOf(path); !bytes.Equal(old, sum) && (old == nil || !hasMark(path, g.mark(old))) {
		var err error
		if kept, err = Keep(path); err != nil {
			return err
		}
	}
	if !g.unrepeatable.Load() {
		setMark(draft, path, g.mark(sum))
	}
	if kept != "" {
		g.Lock() // files are written in parallel
		g.notify(fmt.Sprintf("%s held something that this command could not make again, which is kept as %s", path, kept))
		g.Unlock()
	}
	return os.Rename(draft, path)
}

// mark says that this command wrote the bytes with that sum.
func (g *guard) mark(sum []byte) string { return fmt.Sprintf("v1 %s %x", g.command, sum) }
