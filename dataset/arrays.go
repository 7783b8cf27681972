package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

// arrays reads the NumPy arrays of VoteNet, ScanRefer and MMDetection3D. A scan's path is their common prefix.
type arrays struct{}

func (arrays) find(at place) (found []Scan) {
	if !at.folder && !at.file && files.PointArray(at.path) != "" {
		return []Scan{{ID: filepath.Base(at.path), Path: at.path}}
	}
	for _, path := range at.files(".npy") {
		if id, ok := files.ArrayPrefix(filepath.Base(path)); ok {
			found = append(found, Scan{ID: id, Path: filepath.Join(filepath.Dir(path), id)})
		}
	}
	return found
}

func (arrays) pointFile(prefix string) (id, file string) {
	return filepath.Base(prefix), files.PointArray(prefix)
}

func (arrays) scene(prefix string) (scene.Scene, []string, error) { return scannet.ReadArrays(prefix) }

func (arrays) sceneIn(path string, f scene.Frame) (scene.Scene, []string, error) {
	return scannet.ReadArraysIn(path, f)
}

func (arrays) labelled(prefix string) bool {
	return files.PointArray(prefix) != "" && files.Array(prefix, files.InstancesSuffix) != "" && files.Array(prefix, files.ClassesSuffix) != ""
}

func (a arrays) mesh(prefix string) (*scene.Mesh, error) {
	m, _, err := a.unlabelled(prefix)
	if err != nil || !a.labelled(prefix) {
		return m, err
	}
	instances, err := pointcloud.ReadNPY(prefix + files.InstancesSuffix)
	if err != nil {
		return nil, err
	}
	classes, err := pointcloud.ReadNPY(prefix + files.ClassesSuffix)
	if err != nil {
		return nil, err
	}
	return m, label(m, instances.Values, classes.Values, func(instance, class int) (scene.Group, bool) {
		return scene.Group{ID: instance - 1, Label: files.NYU40Name(class), NYU40: max(class, 0)}, instance > 0
	})
}

func (a arrays) points(prefix string) (*pointcloud.Mesh, []string, error) {
	m, warnings, err := a.unlabelled(prefix)
	if err != nil {
		return nil, nil, err
	}
	return m.Aligned(), warnings, nil
}

// unlabelled reads the points, and what aligns them.
func (arrays) unlabelled(prefix string) (*scene.Mesh, []string, error) {
	path := files.PointArray(prefix)
	if path == "" {
		return nil, nil, fmt.Errorf("%s: has no points; add %s", prefix, filepath.Base(prefix)+files.PointsSuffix)
	}
	cloud, err := files.ReadPointsToDraw(path)
	if err != nil {
		return nil, nil, err
	}
	s, warnings, err := scannet.ReadArrays(prefix)
	if err != nil && !errors.Is(err, scene.ErrNoAnnotation) {
		return nil, nil, err
	}
	m := &scene.Mesh{ID: filepath.Base(prefix), Mesh: *cloud, Origin: prefix}
	matrix, err := pointcloud.ReadNPY(prefix + files.MatrixSuffix)
	if err == nil && len(matrix.Values) == 16 && !strings.HasSuffix(path, files.AlignedPointsSuffix) {
		m.Alignment = mgl64.Mat4(matrix.Values).Transpose()
		if boxed(m.Aligned(), s.Objects) < boxed(cloud, s.Objects) { // the points have been aligned already
			m.Alignment = mgl64.Mat4{}
		}
	}
	return m, warnings, nil
}

// boxed counts the points that lie in an object's box.
func boxed(m *pointcloud.Mesh, objects []scene.Object) (n int) {
	for _, p := range m.Points {
		if slices.ContainsFunc(objects, func(o scene.Object) bool { return o.Contains(p) }) {
			n++
		}
	}
	return n
}

func (arrays) segmented() bool { return false }
