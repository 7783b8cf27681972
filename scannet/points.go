package scannet

import (
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// ReadPoints reads a scan's points and colours, in the axis-aligned frame and the file's order. It
// needs no annotation. The path is a raw scan's folder or one of its meshes. Any other PLY file is
// taken as already aligned. A scan whose alignment is not known stays as it is, with a warning.
func ReadPoints(path string) (cloud *pointcloud.Mesh, warnings []string, err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		files, err := files.Find(path)
		if files.Mesh == "" {
			return nil, nil, err
		}
		path = files.Mesh
	}
	mesh, err := pointcloud.ReadPLYVertices(path)
	if err != nil {
		return nil, nil, err
	}
	s := Scan{Mesh: pointcloud.Mesh{Points: mesh.Points, Colors: mesh.Colors}}
	meta, ofScan := files.MetaBeside(path)
	if !ofScan {
		return &s.Mesh, nil, nil
	}
	if _, err := os.Stat(meta); !os.IsNotExist(err) {
		if err := s.readMeta(meta); err != nil {
			return nil, nil, err
		}
	}
	if s.Alignment == (mgl64.Mat4{}) {
		warnings = []string{path + ": no " + alignmentKey + " from " + filepath.Base(meta) + ", so the points stay in the scanner's frame"}
	}
	return s.Aligned(), warnings, nil
}
