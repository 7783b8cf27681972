package dataset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// arkitScenes reads the videos of ARKitScenes' 3dod and raw downloads. Each has boxes, and a mesh without
// labels. A scan's path is its folder, or its annotation file where a folder holds those of many.
type arkitScenes struct{}

const (
	arkitName       = "arkitscenes"
	arkitAnnotation = "_3dod_annotation.json"
	arkitMesh       = "_3dod_mesh.ply"
)

var (
	arkitFile = regexp.MustCompile(`^([^.].*)_3dod_(annotation\.json|mesh\.ply)(\.gz)?$`)
	// arkitClasses are all that its annotators were asked for.
	arkitClasses = []string{
		"bathtub", "bed", "cabinet", "chair", "dishwasher", "fireplace", "oven", "refrigerator", "shelf",
		"sink", "sofa", "stool", "stove", "table", "toilet", "tv_monitor", "washer",
	}
	arkitCatalog = []catalogFile{{names: []string{"metadata.csv"}, read: readVisits, rooms: true}}
)

func (arkitScenes) find(at place) (found []Scan) {
	if name := filepath.Base(at.path); at.file && arkitFile.MatchString(name) {
		_, id := arkitVideo(at.path)
		return []Scan{{ID: id, Path: at.path, dataset: arkitName}}
	}
	for _, dir := range at.folders(func(dir string) bool { return len(arkitVideos(dir)) > 0 }, "3dod", "raw", "Training", "Validation") {
		ids := arkitVideos(dir)
		for _, id := range ids {
			path := dir
			if len(ids) > 1 {
				path = existing(dir, id+arkitAnnotation, id+arkitMesh)
			}
			found = append(found, Scan{ID: id, Path: path, dataset: arkitName})
		}
	}
	return found
}

// arkitVideos returns the ids of the videos whose files are in dir.
func arkitVideos(dir string) (ids []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed holds none
	for _, entry := range entries {
		if match := arkitFile.FindStringSubmatch(entry.Name()); match != nil {
			ids = append(ids, match[1])
		}
	}
	return slices.Compact(ids)
}

// arkitVideo returns the folder and the id of the video at a scan's path.
func arkitVideo(path string) (dir, id string) {
	if match := arkitFile.FindStringSubmatch(filepath.Base(path)); match != nil {
		return filepath.Dir(path), match[1]
	}
	return path, cmp.Or(arkitVideos(path)...)
}

func (arkitScenes) pointFile(path string) (id, file string) {
	dir, id := arkitVideo(path)
	return id, existing(dir, id+arkitMesh)
}

// scene numbers the boxes from 1 as they are listed, since all of a file's have the same "objectId".
func (arkitScenes) scene(path string) (s scene.Scene, warnings []string, err error) {
	dir, id := arkitVideo(path)
	s = scene.Scene{ID: id, Dataset: arkitName, Classes: slices.Clone(arkitClasses)}
	var file struct {
		Skipped bool
		Data    []struct {
			Label    string
			Segments struct{ OBBAligned json.RawMessage } // "obb" is in centimetres, and in another frame
		}
	}
	annotation := existing(dir, id+arkitAnnotation)
	if annotation != "" {
		if err := fileio.ReadJSONList(annotation, "data", &file); err != nil {
			return s, nil, err
		}
		if file.Data == nil && !file.Skipped {
			return s, nil, fileio.Errorf(annotation, 0, `no "data" list; download the file again`)
		}
	}
	if file.Skipped || len(file.Data) == 0 {
		return s, nil, fmt.Errorf("%s: %w", path, scene.ErrNoAnnotation)
	}
	for i, entry := range file.Data {
		// Its toolkit spells labels so, and "tv monitor" and "tv/monitor" are then one.
		o := scene.Object{ID: i + 1, Label: strings.NewReplacer(" ", "_", "-", "_", "/", "_").Replace(strings.TrimSpace(entry.Label))}
		if o.Label == "" {
			return s, nil, fileio.Errorf(annotation, 0, `entry %d of "data" has no label; download the file again`, i+1)
		}
		if err := setOBB(&o, entry.Segments.OBBAligned); err != nil {
			return s, nil, fileio.Errorf(annotation, 0, `"obbAligned" of entry %d (%s): %w`, i+1, o.Label, err)
		}
		s.Objects = append(s.Objects, o)
	}
	return s, nil, nil
}

func (arkitScenes) mesh(path string) (*scene.Mesh, error) {
	dir, id := arkitVideo(path)
	file, err := needMesh(dir, id+arkitMesh)
	if err != nil {
		return nil, err
	}
	mesh, err := pointcloud.ReadPLY(file)
	if err != nil {
		return nil, err
	}
	return &scene.Mesh{ID: id, Mesh: *mesh}, nil
}

func (arkitScenes) points(path string) (*pointcloud.Mesh, []string, error) {
	dir, id := arkitVideo(path)
	file, err := needMesh(dir, id+arkitMesh)
	if err != nil {
		return nil, nil, err
	}
	cloud, err := readCloud(file)
	return cloud, nil, err
}

func (arkitScenes) segmented() bool { return false }

// readVisits reads metadata.csv. The videos of one visit are one room, and one of no known visit is its own.
func readVisits(path string, into *catalog) error {
	if start, _ := fileio.DecodeText([]byte(head(path, startBytes))); len(start) > 0 && !bytes.Contains(bytes.ToLower(start), []byte("visit")) {
		return nil // the name is a common one, and this is some other table
	}
	rows, err := readRows(path, "video_id", "visit_id")
	for _, r := range rows {
		video, visit := strings.TrimSuffix(r.ID("video_id"), ".0"), strings.TrimSuffix(r.ID("visit_id"), ".0") // as pandas writes a column with gaps
		if into.rooms[video] = video; strings.ContainsAny(visit, "0123456789") {
			into.rooms[video] = "visit" + visit
		}
		into.addToSplit(r.ID("fold"), video)
	}
	return err
}
