package dataset

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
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
	m := &scene.Mesh{ID: strings.TrimSuffix(name, filepath.Ext(name)), Mesh: *mesh, Origin: path}
	instances, classes := files.LabelProperties(mesh)
	if instances == nil || classes == nil {
		return m, nil
	}
	s, _, err := scannet.ReadLabelledPLY(path)
	if err != nil {
		return m, nil //nolint:nilerr // it can be drawn without its labels, and Scan.Scene says what is wrong with them
	}
	return m, label(m, instances.Values, classes.Values, func(instance, class int) (scene.Group, bool) {
		o := s.Object(instance)
		if o == nil {
			return scene.Group{}, false
		}
		return scene.Group{ID: instance, Label: o.Label, NYU40: max(class, 0)}, true
	})
}

func (labelledPLY) labelled(path string) bool {
	header, _, _ := strings.Cut(head(path, 1<<16), "end_header")
	var declared pointcloud.Mesh
	for line := range strings.Lines(header) {
		if words := strings.Fields(line); len(words) == 3 && words[0] == "property" {
			declared.Properties = append(declared.Properties, pointcloud.Property{Name: words[2]})
		}
	}
	instances, classes := files.LabelProperties(&declared)
	return instances != nil && classes != nil
}

func (labelledPLY) rewrite(_, dir string, c *cloudCopy) (string, error) {
	mesh := pointcloud.Mesh{Points: c.mesh.Points, Colors: c.mesh.Colors}
	if len(c.source.Mesh.Faces) > 0 {
		mesh.Faces = c.mesh.Faces
	}
	instances, classes := files.LabelProperties(&c.source.Mesh)
	for _, p := range c.source.Mesh.Properties {
		set := func(int, []float64) {}
		switch axis := slices.Index([]string{"nx", "ny", "nz"}, p.Name); {
		case instances != nil && p.Name == instances.Name:
			p.Type, set = "int", c.setInstance(0, -1) // ids start at 0, so none is negative
		case classes != nil && p.Name == classes.Name:
			set = c.setClass(0, nyu40Of)
		case axis >= 0:
			set = func(i int, row []float64) {
				if c.rows[i] < 0 {
					row[0] = c.normals[i][axis]
				}
			}
		}
		p.Values = c.carry(pointcloud.TypedArray{Values: p.Values}, set).Values
		mesh.Properties = append(mesh.Properties, p)
	}
	target := filepath.Join(dir, c.id+".ply")
	return target, fileio.WriteFile(target, func(w io.Writer) error { return pointcloud.WritePLY(w, &mesh, pointcloud.LittleEndian) })
}

func (labelledPLY) points(path string) (*pointcloud.Mesh, []string, error) {
	return scannet.ReadPoints(path)
}

func (labelledPLY) segmented() bool { return false }
