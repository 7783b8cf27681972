package scannet

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// ErrNoAnnotation marks a scan that has points but no objects, as those of the test split do.
var ErrNoAnnotation = errors.New("no annotation (a test scan?)")

// What follows the scan's id in the names of its files. "Fine" is the high-resolution mesh.
const (
	metaSuffix         = ".txt"
	meshSuffix         = "_vh_clean_2.ply"
	labelMeshSuffix    = "_vh_clean_2.labels.ply"
	segmentsSuffix     = "_vh_clean_2.0.010000.segs.json"
	groupsSuffix       = ".aggregation.json"
	fineMeshSuffix     = "_vh_clean.ply"
	fineSegmentsSuffix = "_vh_clean.segs.json"
	fineGroupsSuffix   = "_vh_clean.aggregation.json"
)

// scanFiles holds the paths of one scan's files. That of a missing file is empty.
type scanFiles struct {
	id, meta, mesh, labels, segments string
	groups                           []string // aggregation files, the likeliest to fit first
}

// findFiles lists the scan in dir. With ErrNoAnnotation, the id and the mesh are still set.
func findFiles(dir string) (scanFiles, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return scanFiles{}, fileio.OpenError(dir, err)
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	id, err := idAmong(dir, names)
	if err != nil {
		return scanFiles{}, err
	}
	path := func(suffix string) string {
		if !slices.Contains(names, id+suffix) {
			return ""
		}
		path := filepath.Join(dir, id+suffix)
		fileio.NoteInput(path)
		return path
	}
	f := scanFiles{
		id: id, meta: path(metaSuffix), mesh: path(meshSuffix), labels: path(labelMeshSuffix),
		segments: path(segmentsSuffix), groups: []string{path(groupsSuffix), path(fineGroupsSuffix)},
	}
	fineMesh, fineSegments := path(fineMeshSuffix), path(fineSegmentsSuffix)
	if fineMesh != "" && (f.mesh == "" && f.segments == "" || fineSegments != "" && (f.mesh == "" || f.segments == "")) {
		f.mesh, f.segments = fineMesh, fineSegments
		slices.Reverse(f.groups)
	}
	f.groups = slices.DeleteFunc(f.groups, func(path string) bool { return path == "" })
	if f.mesh != "" && len(f.groups) == 0 && f.segments+fineSegments+f.labels == "" {
		return f, fmt.Errorf("%s: %w", dir, ErrNoAnnotation)
	}
	if missing := f.missing(); len(missing) > 0 {
		return f, fmt.Errorf("%s: missing %s; download the scan again", dir, strings.Join(missing, " and "))
	}
	return f, nil
}

// missing names the files that an annotated scan needs and lacks.
func (f *scanFiles) missing() (names []string) {
	for _, need := range [][2]string{
		{f.mesh, meshSuffix}, {f.segments, segmentsSuffix}, {strings.Join(f.groups, ""), groupsSuffix}, {f.meta, metaSuffix},
	} {
		if need[0] == "" {
			names = append(names, f.id+need[1])
		}
	}
	return names
}

// idAmong takes the scan's id from the names of its files, so that the folder may be renamed.
func idAmong(dir string, names []string) (string, error) {
	var ids []string
	for _, name := range names {
		for _, suffix := range []string{meshSuffix, segmentsSuffix, labelMeshSuffix, fineMeshSuffix, fineGroupsSuffix, groupsSuffix} {
			if id, ok := strings.CutSuffix(name, suffix); ok {
				if id != "" && id[0] != '.' && !slices.Contains(ids, id) { // macOS leaves ._ files
					ids = append(ids, id)
				}
				break
			}
		}
	}
	switch base := filepath.Base(dir); {
	case len(ids) == 1:
		return ids[0], nil
	case slices.Contains(ids, base):
		return base, nil
	case len(ids) == 0:
		return "", fmt.Errorf("%s: no *%s here; give the folder of one ScanNet scan", dir, meshSuffix)
	}
	return "", fmt.Errorf("%s: holds files of both %s and %s; give each scan a folder of its own", dir, ids[0], ids[1])
}

// checkLengths checks that the mesh and the segments describe the same vertices.
func (f *scanFiles) checkLengths(vertices, segments int) error {
	if vertices == segments {
		return nil
	}
	return fmt.Errorf("%s has %d vertices, but %s lists %d; they must be of the same scan and resolution",
		f.mesh, vertices, f.segments, segments)
}
