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

// current is nil unless a command is under way, since a Go caller may well read a file and write it back.
var current atomic.Pointer[guard]

// A guard watches over the outputs of one command. The files that it has read are looked at only
// once an output would replace something, because a tree of scans has thousands.
type guard struct {
	command      string
	notify       func(string)
	unrepeatable atomic.Bool

	sync.Mutex
	paths []string // not yet in files
	files map[stamp][]os.FileInfo
}

// A stamp is shared by all names of one file.
type stamp struct{ size, modified int64 }

func stampOf(info os.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

// Guard keeps a command from destroying files, from now until release. [WriteFile] refuses any file
// that the program reads, under any name, which covers the inputs that no argument names. Any other
// file that the command could not make again is moved aside by [Keep], and notify is told.
// A command may run others, whose notices are then its own.
func Guard(command string, notify func(string)) (release func()) {
	g := &guard{command: command, notify: notify, files: map[stamp][]os.FileInfo{}}
	outer := current.Load()
	if outer != nil {
		g.notify = outer.notify
	}
	current.Store(g)
	return func() { current.CompareAndSwap(g, outer) }
}

// NoteInput tells [Guard] of a file that is read other than through this package.
func NoteInput(path string) {
	if g := current.Load(); g != nil {
		g.Lock()
		defer g.Unlock()
		g.paths = append(g.paths, path)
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
	g := current.Load()
	if g == nil || !output.Mode().IsRegular() {
		return false
	}
	g.Lock()
	defer g.Unlock()
	for _, path := range g.paths {
		if info, err := os.Stat(path); err == nil {
			g.files[stampOf(info)] = append(g.files[stampOf(info)], info)
		}
	}
	g.paths = nil
	return slices.ContainsFunc(g.files[stampOf(output)], func(input os.FileInfo) bool { return os.SameFile(input, output) })
}
