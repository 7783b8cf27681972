package fileio

import (
	"errors"
	"os"
	"sync"
	"sync/atomic"
)

// ErrOwnInput is why [WriteFile] refuses a guarded output that has been read.
var ErrOwnInput = errors.New("it is both input and output; write to another file")

// guarded holds the outputs that already exist, as keys of type *output.
var guarded sync.Map

type output struct {
	file os.FileInfo
	read atomic.Bool
}

// GuardOutput makes [WriteFile] refuse the file at path if the program reads it first, under any
// name. This covers the inputs that no argument names, such as the files of a scan's folder.
func GuardOutput(path string) (release func()) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return func() {}
	}
	o := &output{file: info}
	guarded.Store(o, nil)
	return func() { guarded.Delete(o) }
}

// NoteInput tells [GuardOutput] of files that are read other than through this package.
func NoteInput(paths ...string) {
	guarded.Range(func(key, _ any) bool {
		o := key.(*output)
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, o.file) {
				o.read.Store(true)
			}
		}
		return true
	})
}

func isOwnInput(info os.FileInfo) (found bool) {
	guarded.Range(func(key, _ any) bool {
		o := key.(*output)
		found = o.read.Load() && os.SameFile(info, o.file)
		return !found
	})
	return found
}
