// Package files knows how a scan lies on disk: the names of its files, raw and preprocessed, the
// NumPy arrays that hold its points, and the class ids in them.
package files

import (
	"os"
	"path/filepath"
	"strings"
)

// Points returns a scene's id and the file that holds its points, given a scan's folder, a PLY
// file or the prefix of arrays. The file is "" where there is none.
func Points(path string) (id, file string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return filepath.Base(path), PointArray(path)
	case info.IsDir():
		files, _ := Find(path) // a mesh is enough, whatever else is missing
		return files.ID, files.Mesh
	}
	return MeshID(path), path
}

// MeshID returns the id of the scene in a PLY file.
func MeshID(path string) string {
	id := strings.TrimSuffix(filepath.Base(path), ".gz")
	id, _, _ = strings.Cut(strings.TrimSuffix(id, filepath.Ext(id)), "_vh_clean")
	return id
}
