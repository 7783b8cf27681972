package source

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scanfiles"
)

// Locate returns, by scene id, the files at the paths that hold a scene's points: a raw scan's mesh,
// a point array or a PLY file. It needs no annotation. An index or an object table holds none.
func Locate(paths []string) (map[string][]string, error) {
	var found inventory
	for _, path := range paths {
		if err := found.add(path); err != nil {
			return nil, err
		}
	}
	files := map[string][]string{}
	for _, j := range slices.Concat(found.jobs, found.measured) {
		if !j.slow {
			continue
		}
		if id, file := scanfiles.Points(j.origin); file != "" {
			files[id] = append(files[id], file)
		}
	}
	return files, nil
}
