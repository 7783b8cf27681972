package dataset

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// scanReaders are the datasets whose scenes have points. The first that fits a path takes it, so a
// layout that is told by its files' names stands before one that takes any PLY file.
var scanReaders = []scanReader{
	pointcept{},
	scanNet{},
	threeRScan{},
	scanNetPP{},
	arkitScenes{},
	arrays{},
	torchScans{},
	labelledPLY{},
}

// sceneFiles are the datasets that keep many scenes in one JSON file, each told by how the file starts.
var sceneFiles = []sceneFile{
	{vsiStart, (*inventory).addVSIBench},
	{gqaStart, (*inventory).addGQA},
}

// catalogFiles are, by [scene.Scene.Dataset], the files in which a dataset says what its scans' own files do not.
var catalogFiles = map[string][]catalogFile{
	threeRScanName: threeRScanCatalog,
	scanNetPPName:  scanNetPPCatalog,
	arkitName:      arkitCatalog,
}

type sceneFile struct {
	start *regexp.Regexp
	add   func(v *inventory, path string, text []byte) error
}

// sceneFileOf returns the kind of file that starts with the text, or nil.
func sceneFileOf(text []byte) *sceneFile {
	for i, f := range sceneFiles {
		if f.start.Match(text[:min(len(text), startBytes)]) {
			return &sceneFiles[i]
		}
	}
	return nil
}

// startBytes is how much of a file tells its kind.
const startBytes = 4096

// holdsScenes reports whether a file is one of the sceneFiles.
func holdsScenes(path string) bool {
	start, _ := fileio.DecodeText([]byte(head(path, startBytes))) // no text, no match
	return sceneFileOf(start) != nil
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
	// segmented reports whether the scan is a raw one, whose mesh says which object each vertex belongs to. See also rewriter.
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

// folders returns the folders that fit: the place itself, else those in it or in its named subfolders.
func (at place) folders(fits func(dir string) bool, subfolders ...string) (dirs []string) {
	if !at.folder {
		return nil
	}
	if fits(at.path) {
		return []string{at.path}
	}
	for _, entry := range at.entries {
		switch dir := filepath.Join(at.path, entry.Name()); {
		case entry.Type().IsRegular() || entry.Name()[0] == '.':
		case slices.Contains(subfolders, entry.Name()):
			inner, _ := look(dir) // one that cannot be listed holds nothing
			dirs = append(dirs, inner.folders(fits, slices.DeleteFunc(slices.Clone(subfolders), func(name string) bool { return name == entry.Name() })...)...)
		case fits(dir):
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// folderName returns the name of a folder, even of ".".
func folderName(dir string) string {
	dir, _ = filepath.Abs(dir) // fails only without a working folder, where reading fails too
	return filepath.Base(dir)
}

// existing returns the first of the named files that dir holds, plain or with gzip, or "".
func existing(dir string, names ...string) string {
	for _, name := range names {
		for _, path := range []string{filepath.Join(dir, name), filepath.Join(dir, name+".gz")} {
			if exists(path) {
				fileio.NoteInput(path)
				return path
			}
		}
	}
	return ""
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
