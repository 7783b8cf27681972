package dataset

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Scan is one scan on disk, of any dataset. It comes from [Open], and reads nothing until it is asked.
type Scan struct {
	ID   string // empty where only reading tells
	Path string // its folder, its file, or what the paths of its files start with

	reader scanReader
}

// Open returns the one scan at a path: a scan's folder, a PLY file, or preprocessed arrays, named by
// any one of their files, by their common prefix, or by a folder that holds no others.
func Open(path string) (Scan, error) {
	at, err := look(path)
	scans := slices.CompactFunc(at.scans(), func(a, b Scan) bool { return a.Path == b.Path })
	switch {
	case len(scans) == 1 && (scans[0].Path == path || !exists(scans[0].Path)): // not one that merely lies in the folder
		return scans[0], nil
	case len(scans) > 0:
		return Scan{}, fmt.Errorf("%s: holds %s; name one, such as %s", path, table.Plural(len(scans), "scan"), scans[0].Path)
	case at.folder: // the likeliest reader says best what is missing
		return Scan{Path: path, reader: scanNet{}}, err
	}
	return Scan{Path: path, reader: labelledPLY{}}, err
}

// Scene measures the scan's objects. For a scan without any the error is [scene.ErrNoAnnotation].
// An object that the source lists twice comes out twice, for [scene.MergeCopies].
func (s Scan) Scene() (_ scene.Scene, warnings []string, err error) { return s.reader.scene(s.Path) }

// Mesh reads the whole of the scan's geometry. It needs no annotation.
func (s Scan) Mesh() (*scene.Mesh, error) { return s.reader.mesh(s.Path) }

// Points reads only the points and their colours, in the frame of the boxes and the file's order.
// Where that frame is not known they stay as they are, with a warning.
func (s Scan) Points() (_ *pointcloud.Mesh, warnings []string, err error) {
	cloud, warnings, err := s.reader.points(s.Path)
	if err == nil && len(cloud.Points) == 0 {
		return nil, nil, fmt.Errorf("%s: holds no points; give a scan's folder or its mesh", s.Path)
	}
	return cloud, warnings, err
}

// Editable reports whether the scan is of a kind whose [Scan.Mesh] tells the object of each vertex.
func (s Scan) Editable() bool { return s.reader.segmented() }
