package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// largeBenchmark times index beside a script on generated scans of ScanNet++'s format and size, and
// again on ten times as many, to show what memory depends on.
func largeBenchmark(flags *flag.FlagSet) func(*bench) error {
	baseline := flags.String("baseline", "bench/baseline/numpy_index.py", `a Python script that takes the tree and prints {"scans": N, "objects": N}`)
	n := flags.Int("scans", 10, "how many scans the tree has")
	vertices := flags.Int("vertices", 1_600_000, "how many vertices each has")
	indent := flags.Int("indent", 0, "write the JSON files with so many spaces a level, and a line for each number")
	return func(b *bench) error {
		if err := writeLargeScan(b.tool("scan"), *vertices, *indent); err != nil {
			return err
		}
		for tree, scans := range map[string]int{"few": *n, "many": 10 * *n} {
			for i := range scans {
				dir := filepath.Join(b.tool(tree), fmt.Sprintf("%010x", i))
				if err := os.MkdirAll(dir, 0o750); err != nil {
					return err
				}
				if err := os.Symlink(b.tool("scan"), filepath.Join(dir, "scans")); err != nil {
					return err
				}
			}
		}
		index := func(name, tree string) trial {
			return b.command(name, onCores(1, b.binary, "index", b.tool(tree), "-o", b.tool(tree+".parquet"), "--json")...)
		}
		timings, err := b.medians(b.command("NumPy, one core", onCores(1, b.python, *baseline, b.tool("few"))...), index("index, one core", "few"))
		if err != nil {
			return err
		}
		if err := sameCounts(timings[0].stdout, timings[1].stdout); err != nil {
			return err
		}
		many, err := index("index, one core, ten times the scans", "many")()
		if err != nil {
			return err
		}
		return report(fmt.Sprintf("Indexing %s to a generated scan of %s vertices", table.Plural(*n, "link"), table.Count(*vertices)), append(timings, many)...)
	}
}

// writeLargeScan writes 150 boxes of points. Objects take turns in runs of up to 64 vertices, as a mesh is not in order of object.
func writeLargeScan(dir string, vertices, indent int) error {
	const objects, longestRun = 150, 64
	type group struct {
		ID       int                  `json:"objectId"`
		Label    string               `json:"label"`
		Segments []int                `json:"segments"`
		OBB      map[string][]float64 `json:"obb"`
	}
	groups, rng := make([]group, objects), seeded.Rand(0, "large scan")
	for i := range groups {
		groups[i] = group{ID: i + 1, Label: "chair", OBB: map[string][]float64{
			"centroid": {float64(i % 15), float64(i / 15), 0.5}, "axesLengths": {1, 1, 1}, "normalizedAxes": {1, 0, 0, 0, 1, 0, 0, 0, 1},
		}}
	}
	var mesh pointcloud.Mesh
	segments := make([]int, vertices)
	for i, g, left := 0, &groups[0], 0; i < vertices; i, left = i+1, left-1 {
		if left == 0 {
			g, left = &groups[rng.IntN(objects)], 1+rng.IntN(longestRun)
		}
		offset := pointcloud.Vec{rng.Float64() - 0.5, rng.Float64() - 0.5, rng.Float64() - 0.5}
		mesh.Points, mesh.Colors = append(mesh.Points, offset.Add(pointcloud.Vec(g.OBB["centroid"]))), append(mesh.Colors, [3]uint8{uint8(g.ID), uint8(i), 90})
		if segments[i], g.Segments = i, append(g.Segments, i); i >= 3 {
			mesh.Faces = append(mesh.Faces, [3]int{i, i - 1, i - 2}, [3]int{i, i - 2, i - 3})
		}
	}
	for name, content := range map[string]any{"segments.json": map[string]any{"segIndices": segments}, "segments_anno.json": map[string]any{"segGroups": groups}} {
		text, err := json.Marshal(content)
		if err != nil {
			return err
		}
		spaced := bytes.NewBuffer(nil)
		if indent == 0 {
			spaced.Write(bytes.ReplaceAll(text, []byte(","), []byte(", "))) // as Python writes
		} else if err := json.Indent(spaced, text, "", strings.Repeat(" ", indent)); err != nil {
			return err
		}
		if err := fileio.WriteFile(filepath.Join(dir, name), func(w io.Writer) error { _, err := spaced.WriteTo(w); return err }); err != nil {
			return err
		}
	}
	return fileio.WriteFile(filepath.Join(dir, "mesh_aligned_0.05.ply"), func(w io.Writer) error { return pointcloud.WritePLY(w, &mesh, pointcloud.LittleEndian) })
}
