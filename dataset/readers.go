package dataset

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// scanReaders are the datasets whose scenes have points. The first that fits a path takes it, so a
// layout that is told by its files' names stands before one that takes any PLY file.
var scanReaders = []scanReader{
	scanNet{},
	arrays{},
	labelledPLY{},
}

// A scanReader is one dataset's way to lay scans out on disk. All but find take a [Scan.Path].
type scanReader interface {
	// find lists the scans at a place without reading them, and none if the place is not of this
	// dataset. It sets each one's Path, and its ID unless only reading tells.
	find(at place) []Scan
	// pointFile returns the scan's id and the file that holds its points, or "" if there is none.
	pointFile(path string) (id, file string)
	scene(path string) (s scene.Scene, warnings []string, err error)
	mesh(path string) (*scene.Mesh, error)
	// points returns the aligned points and their colours, and needs no annotation.
	points(path string) (cloud *pointcloud.Mesh, warnings []string, err error)
	// segmented reports whether mesh says which object each vertex belongs to.
	segmented() bool
}

// A converter is a scanReader that can convert points before it measures them. Of any other, only the boxes are converted.
type converter interface {
	sceneIn(path string, f scene.Frame) (s scene.Scene, warnings []string, err error)
}

// A place is a path that a user gave. It is neither a folder nor a file if it is a pipe or is missing.
type place struct {
	path         string
	folder, file bool
	entries      []fs.DirEntry // of a folder
}

func look(path string) (place, error) {
	at := place{path: path}
	info, err := os.Stat(path)
	if err == nil {
		if at.folder, at.file = info.IsDir(), info.Mode().IsRegular(); at.folder {
			at.entries, err = os.ReadDir(path)
		}
	}
	if err != nil {
		return at, fileio.OpenError(path, err)
	}
	return at, nil
}

// files returns the place itself if it is a file, else those in it that have the extension and are not hidden.
func (at place) files(extension string) (paths []string) {
	if at.file {
		return []string{at.path}
	}
	for _, entry := range at.entries {
		if name := entry.Name(); name[0] != '.' && strings.EqualFold(filepath.Ext(name), extension) {
			paths = append(paths, filepath.Join(at.path, name))
		}
	}
	return paths
}

// scans returns what the first reader that fits finds there.
func (at place) scans() []Scan {
	for _, reader := range scanReaders {
		if found := reader.find(at); len(found) > 0 {
			for i := range found {
				found[i].reader = reader
			}
			return found
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// head returns a file's first bytes, or "" where it cannot be read.
func head(path string, size int64) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, size))
	return string(start)
}
