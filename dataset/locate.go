package dataset

import (
	"os"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
)

// Locate returns, by scene id, the files at the paths that hold a scene's points: a raw scan's mesh,
// a point array or a PLY file. It needs no annotation. An index or an object table holds none.
func Locate(paths []string) (map[string][]string, error) {
	var found inventory
	for _, path := range paths {
		if holdsNoPoints(path) {
			fileio.NoteInput(path)
			continue
		}
		if err := found.add(path); err != nil {
			return nil, err
		}
	}
	parts := map[string][]string{}
	for _, j := range slices.Concat(found.jobs, found.measured) {
		if !j.slow {
			continue
		}
		if id, file := files.Points(j.origin); file != "" {
			parts[id] = append(parts[id], file)
		}
	}
	return parts, nil
}

// holdsNoPoints spares reading an index, which is slow, and a pipe, which could not be read again for its scenes.
func holdsNoPoints(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || fileio.IsParquet([]byte(head(path, 4))))
}
