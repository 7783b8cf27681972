// Package files knows how a scan lies on disk: the names of its files, raw and preprocessed, the
// NumPy arrays that hold its points, and the class ids in them.
package files

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// What follows the scan's id in the names of its files. "Fine" is the high-resolution mesh.
const (
	MetaSuffix         = ".txt"
	MeshSuffix         = "_vh_clean_2.ply"
	LabelMeshSuffix    = "_vh_clean_2.labels.ply"
	SegmentsSuffix     = "_vh_clean_2.0.010000.segs.json"
	GroupsSuffix       = ".aggregation.json"
	fineMeshSuffix     = "_vh_clean.ply"
	fineSegmentsSuffix = "_vh_clean.segs.json"
	FineGroupsSuffix   = "_vh_clean.aggregation.json"
)

// Keys of the .txt file in which a copy of another dataset's scan says where it is from.
const (
	RoomKey    = "sceneprobeRoom"
	DatasetKey = "sceneprobeDataset"
)

// EditedTable is the object table of a folder of edited scenes. Those that were edited as meshes also
// have their scans in the folder.
const EditedTable = "edited_scenes.jsonl"

// Raw holds the paths of one scan's files. That of a missing file is empty.
type Raw struct {
	ID, Meta, Mesh, Labels, Segments string
	Groups                           []string // aggregation files, the likeliest to fit first
}

// Find lists the scan in dir. A test scan has no Groups. With an error, the files that were found are still set.
func Find(dir string) (Raw, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Raw{}, fileio.OpenError(dir, err)
	}
	names := lists.Map(entries, os.DirEntry.Name)
	id, err := idAmong(dir, names)
	if err != nil {
		return Raw{}, err
	}
	path := func(suffix string) string {
		if !slices.Contains(names, id+suffix) {
			return ""
		}
		path := filepath.Join(dir, id+suffix)
		fileio.NoteInput(path)
		return path
	}
	f := Raw{
		ID: id, Meta: path(MetaSuffix), Mesh: path(MeshSuffix), Labels: path(LabelMeshSuffix),
		Segments: path(SegmentsSuffix), Groups: []string{path(GroupsSuffix), path(FineGroupsSuffix)},
	}
	fineMesh, fineSegments := path(fineMeshSuffix), path(fineSegmentsSuffix)
	if fineMesh != "" && (f.Mesh == "" && f.Segments == "" || fineSegments != "" && (f.Mesh == "" || f.Segments == "")) {
		f.Mesh, f.Segments = fineMesh, fineSegments
		slices.Reverse(f.Groups)
	}
	f.Groups = slices.DeleteFunc(f.Groups, func(path string) bool { return path == "" })
	if f.Mesh != "" && len(f.Groups) == 0 && f.Segments+fineSegments+f.Labels == "" {
		return f, nil
	}
	if missing := f.missing(); len(missing) > 0 {
		return f, fmt.Errorf("%s: missing %s; download the scan again", dir, strings.Join(missing, " and "))
	}
	return f, nil
}

// missing names the files that an annotated scan needs and lacks.
func (f *Raw) missing() (names []string) {
	for _, need := range [][2]string{
		{f.Mesh, MeshSuffix}, {f.Segments, SegmentsSuffix}, {strings.Join(f.Groups, ""), GroupsSuffix}, {f.Meta, MetaSuffix},
	} {
		if need[0] == "" {
			names = append(names, f.ID+need[1])
		}
	}
	return names
}

// idAmong takes the scan's id from the names of its files, so that the folder may be renamed.
func idAmong(dir string, names []string) (string, error) {
	var ids []string
	for _, name := range names {
		for _, suffix := range []string{MeshSuffix, SegmentsSuffix, LabelMeshSuffix, fineMeshSuffix, FineGroupsSuffix, GroupsSuffix} {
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
		return "", fmt.Errorf("%s: no *%s here; give the folder of one ScanNet scan", dir, MeshSuffix)
	}
	return "", fmt.Errorf("%s: holds files of both %s and %s; give each scan a folder of its own", dir, ids[0], ids[1])
}

// MetaBeside returns the path of the .txt file that belongs to a mesh, if the mesh is named as a scan's.
func MetaBeside(mesh string) (string, bool) {
	for _, suffix := range []string{MeshSuffix, LabelMeshSuffix, fineMeshSuffix} {
		if prefix, ok := strings.CutSuffix(strings.TrimSuffix(mesh, ".gz"), suffix); ok {
			return prefix + MetaSuffix, true
		}
	}
	return "", false
}

// MeshID returns the id of the scene in a PLY file.
func MeshID(path string) string {
	id := strings.TrimSuffix(filepath.Base(path), ".gz")
	id, _, _ = strings.Cut(strings.TrimSuffix(id, filepath.Ext(id)), "_vh_clean")
	return id
}
