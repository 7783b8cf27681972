package fileio

import (
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"
)

// ErrOwnInput is why a file that has been read is refused as an output.
var ErrOwnInput = errors.New("it is both input and output; write to another file")

// inputs is nil unless a command is under way, since a Go caller may well read a file and write it back.
var inputs atomic.Pointer[inputSet]

// An inputSet holds the files that have been read. They are looked at only once an output would
// replace something, because a tree of scans has thousands.
type inputSet struct {
	sync.Mutex
	paths []string // not yet in files
	files map[stamp][]os.FileInfo
}

// A stamp is shared by all names of one file.
type stamp struct{ size, modified int64 }

func stampOf(info os.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

// GuardInputs makes [WriteFile] refuse any file that the program reads from now until release,
// under any name. This covers the inputs that no argument names, such as the files of a scan's folder.
func GuardInputs() (release func()) {
	set := &inputSet{files: map[stamp][]os.FileInfo{}}
	inputs.Store(set)
	return func() { inputs.CompareAndSwap(set, nil) }
}

// NoteInput tells [GuardInputs] of a file that is read other than through this package.
func NoteInput(path string) {
	if set := inputs.Load(); set != nil {
		set.Lock()
		defer set.Unlock()
		set.paths = append(set.paths, path)
	}
}

// CheckOutput refuses a guarded input. Whatever writes other than through [WriteFile] calls it first.
func CheckOutput(path string) error {
	if info, err := os.Stat(path); err == nil && isOwnInput(info) {
		return Errorf(path, 0, "cannot write: %w", ErrOwnInput)
	}
	return nil
}

func isOwnInput(output os.FileInfo) bool {
	set := inputs.Load()
	if set == nil || !output.Mode().IsRegular() {
		return false
	}
	set.Lock()
	defer set.Unlock()
	for _, path := range set.paths {
		if info, err := os.Stat(path); err == nil {
			set.files[stampOf(info)] = append(set.files[stampOf(info)], info)
		}
	}
	set.paths = nil
	return slices.ContainsFunc(set.files[stampOf(output)], func(input os.FileInfo) bool { return os.SameFile(input, output) })
}
