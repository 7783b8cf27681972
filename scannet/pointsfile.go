package scannet

import (
	"cmp"
	"os"
	"path/filepath"
)

// PointsFile returns a scene's id and the file that holds its points, given a scan's folder, a PLY
// file or the prefix of arrays. Aligned arrays come before others. The file is "" where there is none.
func PointsFile(path string) (id, file string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		a := arrayScan{prefix: path}
		return filepath.Base(path), cmp.Or(a.path(alignedPointsSuffix), a.path(pointsSuffix))
	case info.IsDir():
		files, _ := findFiles(path) // a mesh is enough, whatever else is missing
		return files.id, files.mesh
	}
	return plySceneID(path), path
}
