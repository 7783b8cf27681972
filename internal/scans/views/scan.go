// Package views chooses the cameras from which to show a scan, and draws it with boxes and labels.
package views

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

type vec = pointcloud.Vec

// Scan is a room that is ready to be drawn, in the frame of its objects' boxes.
type Scan struct {
	Scene    scene.Scene // has no objects if the scan has no annotation
	Warnings []string

	mesh   *pointcloud.Mesh
	space  *space
	owners []int32 // for each point, an index into Scene.Objects or -1; see [Scan.pointOwners]
}

// Load reads a scan's folder, a PLY file, or preprocessed arrays, named by any one of their files,
// by their common prefix, or by a folder that holds no others.
func Load(path string) (*Scan, error) {
	s := &Scan{}
	if err := s.read(path); err != nil {
		return nil, err
	}
	if s.space = newSpace(s.mesh); s.space == nil {
		return nil, fmt.Errorf("%s: has no points to draw", path)
	}
	if height := s.space.bounds.Size()[2]; height > 30 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s is %.0f m high; views need lengths in metres, with z up", path, height))
	}
	return s, nil
}

func (s *Scan) read(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		if files.PointArray(path) != "" {
			return s.readArrays(path)
		}
		return fileio.OpenError(path, err)
	}
	if !info.IsDir() {
		if prefix, ok := files.ArrayPrefix(path); ok {
			return s.readArrays(prefix)
		}
		return s.readPLY(path)
	}
	err = s.readFolder(path)
	if err == nil {
		return nil
	}
	switch prefixes := arrayPrefixes(path); len(prefixes) {
	case 0:
		return err
	case 1:
		return s.readArrays(prefixes[0])
	default:
		return fmt.Errorf("%s: holds the arrays of %d scans; name one, such as %s", path, len(prefixes), prefixes[0])
	}
}

func (s *Scan) readFolder(dir string) error {
	raw, err := scannet.ReadScan(dir)
	if err != nil {
		return err
	}
	s.mesh = raw.Aligned()
	if raw.Segments != nil {
		if s.Scene, s.Warnings, err = scannet.ReadScene(dir); err != nil && !errors.Is(err, scannet.ErrNoAnnotation) {
			return err
		}
	}
	s.Scene.ID = raw.ID
	scene.MergeCopies(&s.Scene)
	ownerOf := map[int]int32{} // by segment, plus one
	for _, g := range raw.Groups {
		i := slices.IndexFunc(s.Scene.Objects, func(o scene.Object) bool { return o.ID == g.ID })
		if i < 0 {
			continue
		}
		for _, segment := range g.Segments {
			ownerOf[segment] = int32(i + 1)
		}
	}
	for _, segment := range raw.Segments {
		s.owners = append(s.owners, ownerOf[segment]-1)
	}
	return nil
}

func (s *Scan) readPLY(path string) (err error) {
	if s.mesh, err = pointcloud.ReadPLY(path); err != nil {
		return err
	}
	if len(s.mesh.Properties) >= 2 { // room for an instance and a label; a file without them is still drawn
		if labelled, warnings, err := scannet.ReadLabelledPLY(path); err == nil {
			s.Scene, s.Warnings = labelled, warnings
			return nil
		}
	}
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	s.Scene.ID = strings.TrimSuffix(name, filepath.Ext(name))
	return nil
}

// arrayPrefixes lists the scans that have arrays in a folder.
func arrayPrefixes(dir string) (prefixes []string) {
	entries, _ := os.ReadDir(dir) // the caller has already reported a folder that cannot be read
	for _, e := range entries {
		if prefix, ok := files.ArrayPrefix(filepath.Join(dir, e.Name())); ok {
			prefixes = append(prefixes, prefix)
		}
	}
	slices.Sort(prefixes)
	return slices.Compact(prefixes)
}

func (s *Scan) readArrays(prefix string) (err error) {
	path := files.PointArray(prefix)
	if path == "" {
		return fmt.Errorf("%s: has no points to draw; add %s_vert.npy", prefix, filepath.Base(prefix))
	}
	if s.mesh, err = files.ReadPointsToDraw(path); err != nil {
		return err
	}
	if s.Scene, s.Warnings, err = scannet.ReadArrays(prefix); err != nil && !errors.Is(err, scannet.ErrNoAnnotation) {
		return err
	}
	scene.MergeCopies(&s.Scene)
	matrix, err := pointcloud.ReadNPY(prefix + files.MatrixSuffix)
	if err == nil && len(matrix.Values) == 16 && !strings.HasSuffix(path, files.AlignedPointsSuffix) {
		aligned := *s.mesh
		aligned.Transform(mgl64.Mat4(matrix.Values).Transpose())
		if s.boxed(&aligned) >= s.boxed(s.mesh) { // the points may have been aligned already
			s.mesh = &aligned
		}
	}
	return nil
}

// boxed counts the points that lie in an object's box.
func (s *Scan) boxed(m *pointcloud.Mesh) (n int) {
	for _, p := range m.Points {
		if slices.ContainsFunc(s.Scene.Objects, func(o scene.Object) bool { return o.Contains(p) }) {
			n++
		}
	}
	return n
}

// pointOwners returns each point's object. Where the source does not say, it is the one with the
// smallest box around the point.
func (s *Scan) pointOwners() []int32 {
	if s.owners != nil {
		return s.owners
	}
	s.owners = make([]int32, len(s.mesh.Points))
	for i, p := range s.mesh.Points {
		s.owners[i] = -1
		smallest := math.Inf(1)
		for j := range s.Scene.Objects {
			o := &s.Scene.Objects[j]
			if size := o.Size(); o.Contains(p) && size.LenSqr() < smallest {
				s.owners[i], smallest = int32(j), size.LenSqr()
			}
		}
	}
	return s.owners
}
