package dataset

import (
	"path/filepath"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

// labelledPLY reads PLY files, each a scan, whose vertices may have an instance and a label.
type labelledPLY struct{}

func (labelledPLY) find(at place) (found []Scan) {
	for _, path := range at.files(".ply") {
		// A broken mesh has only its name to go by, and the PLY reader says best what is wrong with it.
		if start := head(path, 4); strings.HasPrefix(start, "ply") || strings.EqualFold(filepath.Ext(path), ".ply") && !strings.HasPrefix(start, "{") {
			found = append(found, Scan{Path: path})
		}
	}
	return found
}

func (labelledPLY) pointFile(path string) (id, file string) { return files.MeshID(path), path }

func (labelledPLY) scene(path string) (scene.Scene, []string, error) {
	return scannet.ReadLabelledPLY(path)
}

func (labelledPLY) sceneIn(path string, f scene.Frame) (scene.Scene, []string, error) {
	return scannet.ReadLabelledPLYIn(path, f)
}

func (labelledPLY) mesh(path string) (*scene.Mesh, error) {
	mesh, err := pointcloud.ReadPLY(path)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	return &scene.Mesh{ID: strings.TrimSuffix(name, filepath.Ext(name)), Mesh: *mesh}, nil
}

func (labelledPLY) points(path string) (*pointcloud.Mesh, []string, error) {
	return scannet.ReadPoints(path)
}

func (labelledPLY) segmented() bool { return false }
