package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/internal/scans/segments"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

// scanNetPP reads ScanNet++. A scan's path is the folder that is named by its id, or the folder "scans" in that.
type scanNetPP struct{}

const (
	scanNetPPName     = "scannetpp"
	scanNetPPMesh     = "mesh_aligned_0.05.ply"
	scanNetPPSegments = "segments.json"
	scanNetPPGroups   = "segments_anno.json"
)

var scanNetPPCatalog = []catalogFile{
	scanNetPPSplit("train", "nvs_sem_train.txt"),
	scanNetPPSplit("val", "nvs_sem_val.txt"),
	{names: []string{"metadata/semantic_benchmark/map_benchmark.csv"}, read: readBenchmarkClasses},
}

func (scanNetPP) find(at place) (found []Scan) {
	fits := func(path string) bool {
		dir, _ := scanNetPPFolder(path)
		return existing(dir, scanNetPPGroups, scanNetPPMesh) != ""
	}
	for _, path := range at.folders(fits, "data") {
		_, id := scanNetPPFolder(path)
		found = append(found, Scan{ID: id, Path: path, dataset: scanNetPPName})
	}
	return found
}

// scanNetPPFolder returns the folder of a scan's files, and its id. The "sceneId" in those files is not the id.
func scanNetPPFolder(path string) (dir, id string) {
	switch inner := filepath.Join(path, "scans"); {
	case exists(inner):
		return inner, folderName(path)
	case folderName(path) == "scans":
		return path, folderName(filepath.Join(path, ".."))
	}
	return path, folderName(path)
}

func (scanNetPP) pointFile(path string) (id, file string) {
	dir, id := scanNetPPFolder(path)
	return id, existing(dir, scanNetPPMesh)
}

// scene streams the mesh, and takes the boxes alone if that was not downloaded.
func (r scanNetPP) scene(path string) (s scene.Scene, warnings []string, err error) {
	dir, id := scanNetPPFolder(path)
	s = scene.Scene{ID: id, Dataset: scanNetPPName}
	reader := segments.NewReader()
	defer reader.Release()
	groups, err := r.groups(dir, reader)
	if err != nil {
		return s, nil, err
	}
	s.Objects = unmeasured(groups)
	if mesh := existing(dir, scanNetPPMesh); mesh != "" {
		ids, err := r.segments(dir, reader)
		if err != nil {
			return s, nil, err
		}
		survey := measure.Start(ids)
		defer survey.Release()
		survey.Begin(plainGroups(groups), mgl64.Mat4{})
		if err := pointcloud.StreamPLY(mesh, survey.Add); err != nil {
			return s, nil, err
		}
		if err := r.checkLengths(mesh, survey.Seen(), len(ids)); err != nil {
			return s, nil, err
		}
		if s.Objects, warnings = survey.Objects(id); 2*len(s.Objects) < len(groups) {
			return s, nil, fmt.Errorf("%s: only %d of the %d objects in %s have vertices; its files must be of one scan and one release", dir, len(s.Objects), len(groups), scanNetPPGroups)
		}
	}
	return s, warnings, orient(&s, groups, filepath.Join(dir, scanNetPPGroups))
}

// groups leaves out the marks that annotators made for each other.
func (scanNetPP) groups(dir string, reader *segments.Reader) (groups []segments.Group, err error) {
	if path := existing(dir, scanNetPPGroups); path != "" {
		if groups, err = reader.Groups(path); err != nil {
			return nil, err
		}
	}
	groups = slices.DeleteFunc(groups, func(g segments.Group) bool {
		return strings.EqualFold(g.Label, "remove") || strings.EqualFold(g.Label, "split")
	})
	if len(groups) == 0 {
		return nil, fmt.Errorf("%s: %w", dir, scene.ErrNoAnnotation)
	}
	return groups, nil
}

func plainGroups(groups []segments.Group) []scene.Group {
	return lists.Map(groups, func(g segments.Group) scene.Group { return g.Group })
}

func (scanNetPP) segments(dir string, reader *segments.Reader) ([]int, error) {
	path := existing(dir, scanNetPPSegments)
	if path == "" {
		return nil, fmt.Errorf("%s: missing %s; download the scan again", dir, scanNetPPSegments)
	}
	return reader.Vertices(path)
}

func (scanNetPP) checkLengths(mesh string, vertices, listed int) error {
	if vertices == listed {
		return nil
	}
	return fmt.Errorf("%s has %d vertices, but the %s beside it lists %d; they must be of one scan and one release", mesh, vertices, scanNetPPSegments, listed)
}

func (r scanNetPP) mesh(path string) (*scene.Mesh, error) {
	dir, id := scanNetPPFolder(path)
	file, err := needMesh(dir, scanNetPPMesh)
	if err != nil {
		return nil, err
	}
	mesh, err := pointcloud.ReadPLY(file)
	if err != nil {
		return nil, err
	}
	m, reader := &scene.Mesh{ID: id, Mesh: *mesh}, new(segments.Reader)
	groups, err := r.groups(dir, reader)
	if errors.Is(err, scene.ErrNoAnnotation) {
		return m, nil
	} else if err != nil {
		return nil, err
	}
	if m.Segments, err = r.segments(dir, reader); err != nil {
		return nil, err
	}
	m.Groups = plainGroups(groups)
	return m, r.checkLengths(file, len(mesh.Points), len(m.Segments))
}

func (scanNetPP) points(path string) (*pointcloud.Mesh, []string, error) {
	dir, _ := scanNetPPFolder(path)
	file, err := needMesh(dir, scanNetPPMesh)
	if err != nil {
		return nil, nil, err
	}
	cloud, err := readCloud(file)
	return cloud, nil, err
}

func (scanNetPP) segmented() bool { return true }

func scanNetPPSplit(split, name string) catalogFile {
	return catalogFile{names: []string{"splits/" + name}, read: func(path string, into *catalog) error {
		ids, err := scannet.ReadSplit(path)
		into.addToSplit(split, ids...)
		return err
	}}
}

// readBenchmarkClasses reads the classes of its instance benchmark. An empty cell keeps the label, and "None" gives it no class.
func readBenchmarkClasses(path string, into *catalog) error {
	rows, err := readRows(path, "class", "instance_map_to")
	for _, r := range rows {
		switch label, class := r.ID("class"), r.ID("instance_map_to"); class {
		case "None":
		case "":
			into.addClass(scanNetPPName, label, label)
		default:
			into.addClass(scanNetPPName, label, class)
		}
	}
	return err
}
