// Package files knows how a scan lies on disk: the names of its files, raw and preprocessed, the
// NumPy arrays that hold its points, and the class ids in them.
package files

import (
	"path/filepath"
	"strings"
)

// MeshID returns the id of the scene in a PLY file.
func MeshID(path string) string {
	id := strings.TrimSuffix(filepath.Base(path), ".gz")
	id, _, _ = strings.Cut(strings.TrimSuffix(id, filepath.Ext(id)), "_vh_clean")
	return id
}
