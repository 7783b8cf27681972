package dataset

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Scan is one scan on disk, of any dataset. It comes from [Open], and reads nothing until it is asked.
type Scan struct {
	ID   string // empty where only reading tells
	Path string // its folder, its file, or what the paths of its files start with

	reader  scanReader
	dataset string // the key of its catalogFiles, if it has any
	frame   scene.Frame
}

// Open returns the one scan at a path: a scan's folder, a PLY file, or preprocessed arrays, named by
// any one of their files, by their common prefix, or by a folder that holds no others.
func Open(path string) (Scan, error) {
	at, err := look(path)
	scans := slices.CompactFunc(at.scans(), func(a, b Scan) bool { return a.Path == b.Path })
	switch {
	case len(scans) == 1 && (scans[0].Path == path || at.file || !exists(scans[0].Path)): // not one that merely lies in the folder
		return scans[0], nil
	case len(scans) > 0:
		return Scan{}, fmt.Errorf("%s: holds %s; name one, such as %s", path, table.Plural(len(scans), "scan"), scans[0].Path)
	case at.folder: // the likeliest reader says best what is missing
		return Scan{Path: path, reader: scanNet{}}, err
	}
	return Scan{Path: path, reader: labelledPLY{}}, err
}

// In returns the scan as one whose files are in the given frame, from which all that it reads is converted.
func (s Scan) In(f scene.Frame) Scan {
	s.frame = f
	return s
}

// Scene measures the scan's objects. For a scan without any the error is [scene.ErrNoAnnotation].
// An object that the source lists twice comes out twice, for [scene.MergeCopies].
func (s Scan) Scene() (_ scene.Scene, warnings []string, err error) {
	measured, warnings, err := s.measure()
	if err == nil && measured.Room == "" {
		measured.Room, err = s.room()
	}
	return measured, append(warnings, doubts(s.Path, likelyFrame(&measured), s.frame)...), err
}

func (s Scan) measure() (scene.Scene, []string, error) {
	if err := s.frame.Validate(); err != nil {
		return scene.Scene{ID: s.ID}, nil, err
	}
	if c, ok := s.reader.(converter); ok && s.frame.Converts() {
		return c.sceneIn(s.Path, s.frame)
	}
	measured, warnings, err := s.reader.scene(s.Path)
	return s.frame.Convert(measured), warnings, err
}

// Mesh reads the whole of the scan's geometry. It needs no annotation.
func (s Scan) Mesh() (*scene.Mesh, error) {
	if err := s.frame.Validate(); err != nil {
		return nil, err
	}
	m, err := s.reader.mesh(s.Path)
	if err != nil {
		return nil, err
	}
	m.Alignment = s.frame.After(m.Alignment)
	return m, s.noteOrigin(m)
}

// Points reads only the points and their colours, in the frame of the boxes and the file's order.
// Where that frame is not known they stay as they are, with a warning. A point that is not finite
// is left out, with a warning.
func (s Scan) Points() (_ *pointcloud.Mesh, warnings []string, err error) {
	if err := s.frame.Validate(); err != nil {
		return nil, nil, err
	}
	cloud, warnings, err := s.reader.points(s.Path)
	if err != nil {
		return nil, nil, err
	}
	read := len(cloud.Points)
	switch cloud = finite(cloud); {
	case read == 0:
		return nil, nil, fmt.Errorf("%s: holds no points; give a scan's folder or its mesh", s.Path)
	case len(cloud.Points) == 0:
		return nil, nil, fmt.Errorf("%s: every point has a coordinate that is NaN or infinite; export the scan again", s.Path)
	case len(cloud.Points) < read:
		warnings = append(warnings, fmt.Sprintf("%s: left out %s of %s because a coordinate is NaN or infinite, so rows no longer match the file's",
			s.Path, table.Count(read-len(cloud.Points)), table.Plural(read, "point")))
	}
	if s.frame.Converts() {
		cloud.Transform(s.frame.After(mgl64.Ident4()))
	}
	return cloud, append(warnings, doubts(s.Path, s.likelyFrameOf(cloud), s.frame)...), nil
}

// likelyFrameOf goes by the scan's objects if their labels are in the files of its points, since only they show which way is up.
func (s Scan) likelyFrameOf(cloud *pointcloud.Mesh) scene.Frame {
	if !s.reader.segmented() {
		if measured, _, err := s.measure(); err == nil {
			return likelyFrame(&measured)
		}
	}
	return likelyCloudFrame(cloud.Points)
}

// finite returns the points that are finite, with their colours.
func finite(cloud *pointcloud.Mesh) *pointcloud.Mesh {
	broken := func(p pointcloud.Vec) bool { return !measure.Finite(p) }
	if !slices.ContainsFunc(cloud.Points, broken) {
		return cloud
	}
	kept := &pointcloud.Mesh{}
	for i, p := range cloud.Points {
		if broken(p) {
			continue
		}
		if kept.Points = append(kept.Points, p); len(cloud.Colors) > 0 {
			kept.Colors = append(kept.Colors, cloud.Colors[i])
		}
	}
	return kept
}

// Editable reports whether the scan is one whose [Scan.Mesh] tells the object of each vertex.
func (s Scan) Editable() bool {
	if cloud, ok := s.reader.(rewriter); ok {
		return cloud.labelled(s.Path)
	}
	return s.reader.segmented()
}

// HasPoints reports whether the scan has a file of points, as one with only boxes has not.
func (s Scan) HasPoints() bool {
	_, file := s.reader.pointFile(s.Path)
	return file != ""
}
