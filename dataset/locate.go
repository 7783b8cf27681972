package dataset

import (
	"path/filepath"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// Locate returns, by scene id, the files at the paths that hold a scene's points: a raw scan's mesh,
// a point array or a PLY file. It needs no annotation. An index or an object table holds none.
func Locate(paths []string) (map[string][]string, error) {
	scans, err := findScans(paths)
	files := map[string][]string{}
	for _, s := range scans {
		if id, file := s.reader.pointFile(s.Path); file != "" {
			files[id] = append(files[id], file)
		}
	}
	return files, err
}

// Owner returns the scan that a file from [Locate] belongs to, whose other files may align and label it.
func Owner(file string) (Scan, error) {
	at, _ := look(filepath.Dir(file)) // the file may be readable although its folder is not
	for _, s := range at.scans() {
		if _, points := s.reader.pointFile(s.Path); points == file {
			return s, nil
		}
	}
	return Open(file)
}

// ScanFolders returns a function that gives the path of a scene's editable scan, if the paths hold one.
func ScanFolders(paths []string) (func(sceneID string) (dir string, ok bool), error) {
	scans, err := findScans(paths)
	dirs := map[string]string{}
	for _, s := range slices.Backward(scans) { // the first of an id stays
		if _, cloud := s.reader.(rewriter); cloud && s.Editable() {
			id, _ := s.reader.pointFile(s.Path)
			dirs[id] = s.Path
		}
	}
	for _, s := range slices.Backward(scans) { // and a raw scan comes before a preprocessed one
		if s.reader.segmented() && exists(s.Path) && !s.boxesOnly() {
			dirs[s.ID] = s.Path
		}
	}
	return func(id string) (string, bool) { return dirs[id], dirs[id] != "" }, err
}

// boxesOnly reports whether the scan is of a dataset that gives boxes apart from the mesh, and lacks the mesh.
func (s Scan) boxesOnly() bool {
	if s.dataset == "" {
		return false
	}
	_, file := s.reader.pointFile(s.Path)
	return file == ""
}

// findScans lists the scans at the paths. It reads no table, which may be slow, or a pipe that
// could not be read again for its scenes.
func findScans(paths []string) ([]Scan, error) {
	var found inventory
	for _, path := range paths {
		at, err := look(path)
		switch {
		case err != nil:
		case at.folder:
			err = found.add(path)
		default:
			fileio.NoteInput(path)
			found.addScans(at.scans(), nil)
		}
		if err != nil {
			return nil, err
		}
	}
	return found.scans, nil
}
