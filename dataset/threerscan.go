package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/internal/scans/segments"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// threeRScan reads 3RScan's scans, each a folder. The colours of its labelled mesh only tell the objects
// apart, so they are dropped.
type threeRScan struct{}

const threeRScanName = "3rscan"

var (
	threeRScanGroups = []string{"semseg.v2.json", "semseg.json"}
	threeRScanMeshes = []string{"labels.instances.annotated.v2.ply", "labels.instances.annotated.ply"}
	uuid             = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)

	threeRScanCatalog = []catalogFile{
		{names: []string{"3RScan.json"}, read: readRescans, rooms: true},
		{names: []string{"3RScan.v2_Semantic_Classes_Mapping.csv", "3RScan.v2 Semantic Classes - Mapping.csv"}, read: readRIOClasses},
	}
)

func (threeRScan) find(at place) (found []Scan) {
	fits := func(dir string) bool {
		return cmp.Or(existing(dir, threeRScanGroups...), existing(dir, threeRScanMeshes...)) != "" ||
			uuid.MatchString(folderName(dir)) && existing(dir, "mesh.refined.v2.obj", "mesh.refined.obj", "sequence.zip") != ""
	}
	for _, dir := range at.folders(fits, "scans", "3RScan") {
		found = append(found, Scan{ID: folderName(dir), Path: dir, dataset: threeRScanName})
	}
	return found
}

func (threeRScan) pointFile(dir string) (id, file string) {
	return folderName(dir), existing(dir, threeRScanMeshes...)
}

func (r threeRScan) scene(dir string) (s scene.Scene, warnings []string, err error) {
	s = scene.Scene{ID: folderName(dir), Dataset: threeRScanName}
	groups, path, err := r.groups(dir)
	if err != nil {
		return s, nil, err
	}
	s.Objects = unmeasured(groups)
	if existing(dir, threeRScanMeshes...) != "" {
		m, err := r.read(dir, groups, pointcloud.ReadPLYVertices)
		if err != nil {
			return s, nil, err
		}
		var measured scene.Scene
		measured, warnings = measure.Scene(m)
		if 2*len(measured.Objects) < len(groups) {
			return s, nil, fmt.Errorf("%s: only %d of its %d objects have vertices in the mesh; the two must be of the same scan", path, len(measured.Objects), len(groups))
		}
		s.Objects = measured.Objects
	}
	return s, warnings, orient(&s, groups, path)
}

func (threeRScan) groups(dir string) (_ []segments.Group, path string, err error) {
	if path = existing(dir, threeRScanGroups...); path == "" {
		if existing(dir, threeRScanMeshes...) != "" {
			return nil, "", fmt.Errorf("%s: missing %s; download the scan again", dir, threeRScanGroups[0])
		}
		return nil, "", fmt.Errorf("%s: %w", dir, scene.ErrNoAnnotation)
	}
	groups, err := segments.ReadGroups(path)
	for i := range groups {
		groups[i].Label = threeRScanLabel(groups[i].Label)
	}
	if err == nil && len(groups) == 0 {
		err = fmt.Errorf("%s: %w", dir, scene.ErrNoAnnotation)
	}
	return groups, path, err
}

// threeRScanLabel replaces the one label that means something else here than in the lexicon, where a commode is a toilet.
func threeRScanLabel(label string) string {
	if label == "commode" {
		return "chest of drawers"
	}
	return label
}

func (r threeRScan) mesh(dir string) (*scene.Mesh, error) {
	groups, _, err := r.groups(dir)
	if err != nil && !errors.Is(err, scene.ErrNoAnnotation) {
		return nil, err
	}
	return r.read(dir, groups, pointcloud.ReadPLY)
}

// read makes each object one segment, since the mesh names each vertex's object. Segment 0 is in none.
func (threeRScan) read(dir string, groups []segments.Group, readPLY func(string) (*pointcloud.Mesh, error)) (*scene.Mesh, error) {
	path, err := needMesh(dir, threeRScanMeshes...)
	if err != nil {
		return nil, err
	}
	ply, err := readPLY(path)
	if err != nil {
		return nil, err
	}
	owners := ply.Property("objectId")
	if owners == nil {
		return nil, fmt.Errorf("%s: its vertices have no objectId; download the file again", path)
	}
	m := &scene.Mesh{ID: folderName(dir), Mesh: pointcloud.Mesh{Points: ply.Points, Faces: ply.Faces}, Segments: make([]int, len(owners))}
	for i, owner := range owners {
		var whole bool
		if m.Segments[i], whole = files.WholeNumber(owner); !whole {
			return nil, fmt.Errorf("%s: vertex %d has the objectId %v, which is not a whole number; download the file again", path, i+1, owner)
		}
	}
	for _, g := range groups {
		m.Groups = append(m.Groups, scene.Group{ID: g.ID, Label: g.Label, Segments: []int{g.ID}})
	}
	return m, nil
}

func (threeRScan) points(dir string) (*pointcloud.Mesh, []string, error) {
	path, err := needMesh(dir, threeRScanMeshes...)
	if err != nil {
		return nil, nil, err
	}
	cloud, err := readCloud(path)
	if err != nil {
		return nil, nil, err
	}
	return &pointcloud.Mesh{Points: cloud.Points}, []string{path + ": its colours only tell the objects apart, so they are left out"}, nil
}

func (threeRScan) segmented() bool { return true }

// readRescans reads 3RScan.json. A room is named after its reference scan.
func readRescans(path string, into *catalog) error {
	var rooms []struct {
		Reference, Type string
		Scans           []struct{ Reference string } // each rescan's own id
	}
	if err := fileio.ReadJSONList(path, "", &rooms); err != nil {
		return err
	}
	for i, room := range rooms {
		ids := []string{room.Reference}
		for _, rescan := range room.Scans {
			ids = append(ids, rescan.Reference)
		}
		for _, id := range ids {
			if id == "" {
				return fileio.Errorf(path, 0, `room %d has a scan with no "reference"; download the file again`, i+1)
			}
			into.rooms[id] = room.Reference
		}
		into.addToSplit(room.Type, ids...)
	}
	return nil
}

// readRIOClasses reads the table of 3RScan's labels in other vocabularies.
func readRIOClasses(path string, into *catalog) error {
	rows, err := readRows(path, "label", "nyu40_mapping", "rio27_mapping")
	for _, r := range rows {
		for _, vocabulary := range []string{"nyu40", "rio27"} {
			if class := r.ID(vocabulary + "_mapping"); class != "-" {
				into.addClass(vocabulary, threeRScanLabel(r.ID("label")), class)
			}
		}
	}
	return err
}
