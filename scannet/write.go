package scannet

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// WriteScan writes the scan's files into dir, which it creates, in the layout of ScanNet v2: the
// mesh, the label mesh, the segments, both aggregation files and the .txt file. A scan without
// Segments gets only the mesh and the .txt file, like a test scan. Each file appears whole or not
// at all. In the label mesh, a group without NYU40 takes the class that its label names, if any.
func WriteScan(dir string, s *Scan) error {
	switch {
	case !filepath.IsLocal(s.ID) || strings.ContainsAny(s.ID, `/\`) || s.ID[0] == '.':
		return fmt.Errorf("scan id %q cannot name a file; use one such as scene0000_00", s.ID)
	case (s.Segments != nil || len(s.Groups) > 0) && len(s.Segments) != len(s.Mesh.Points):
		return fmt.Errorf("scan %s has %d vertices but %d segment ids", s.ID, len(s.Mesh.Points), len(s.Segments))
	}
	type file struct {
		suffix string
		write  func(io.Writer) error
	}
	parts := []file{{files.MeshSuffix, s.meshWriter()}, {files.MetaSuffix, s.writeMeta}}
	if s.Segments != nil {
		parts = append(parts, file{files.LabelMeshSuffix, s.meshWriter(s.classes())}, file{files.SegmentsSuffix, s.writeSegments},
			file{files.GroupsSuffix, s.writeGroups}, file{files.FineGroupsSuffix, s.writeGroups})
	}
	for _, f := range parts {
		if err := fileio.WriteFile(filepath.Join(dir, s.ID+f.suffix), f.write); err != nil {
			return err
		}
	}
	return nil
}

// meshWriter writes the mesh with ScanNet's columns first, since loaders take them by position:
// x, y, z, red, green, blue, alpha, then the given ones.
func (s *Scan) meshWriter(columns ...pointcloud.Property) func(io.Writer) error {
	mesh := s.Mesh
	if len(mesh.Colors) > 0 {
		alpha := pointcloud.Property{Name: "alpha", Type: "uchar", Values: slices.Repeat([]float64{255}, len(mesh.Points))}
		columns = slices.Insert(columns, 0, alpha)
	}
	for _, p := range mesh.Properties {
		if !slices.ContainsFunc(columns, func(c pointcloud.Property) bool { return c.Name == p.Name }) {
			columns = append(columns, p)
		}
	}
	mesh.Properties = columns
	return func(w io.Writer) error { return pointcloud.WritePLY(w, &mesh, pointcloud.LittleEndian) }
}

// classes returns the nyu40 id of each vertex.
func (s *Scan) classes() pointcloud.Property {
	class := map[int]int{}
	for _, g := range s.Groups {
		id := cmp.Or(g.NYU40, nyu40ID(g.Label))
		for _, segment := range g.Segments {
			class[segment] = id
		}
	}
	values := lists.Map(s.Segments, func(segment int) float64 { return float64(class[segment]) })
	return pointcloud.Property{Name: "label", Type: "ushort", Values: values}
}

func (s *Scan) writeSegments(w io.Writer) error {
	return json.NewEncoder(w).Encode(map[string]any{"v": 1, "params": struct{}{}, "sceneId": s.ID, "segIndices": s.Segments})
}

func (s *Scan) writeGroups(w io.Writer) error {
	type entry struct {
		Position int `json:"id"`
		Group
	}
	entries := make([]entry, len(s.Groups))
	for i, g := range s.Groups {
		g.Segments = append([]int{}, g.Segments...) // never null
		entries[i] = entry{i, g}
	}
	return json.NewEncoder(w).Encode(map[string]any{
		"v": 1, "sceneId": "scannet." + s.ID, "appId": "sceneprobe", "segGroups": entries,
		"segmentsFile": "scannet." + s.ID + files.SegmentsSuffix,
	})
}
