package dataset

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/pth"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// torchScans reads the .pth files of LEO and SceneVerse. Each is a tuple of coordinates, colours,
// perhaps nyu40 ids, and instances. The instances' names are in a folder beside the scans'.
type torchScans struct{}

const (
	torchPoints = "pcd_with_global_alignment"
	leoNames    = "instance_id_to_name"  // ID.json: a list
	verseNames  = "instance_id_to_label" // ID.pth: a dict
)

var arkitID = regexp.MustCompile(`^\d{8}$`)

// verseDataset tells from the id of one of SceneVerse's scans, or of an edited copy, which dataset it is of.
func verseDataset(id string) string {
	switch id, _, _ = strings.Cut(id, "_"); {
	case uuid.MatchString(id):
		return threeRScanName
	case arkitID.MatchString(id):
		return arkitName
	}
	return ""
}

// verseARKitClasses are ARKitScenes' 17 classes, as SceneVerse spells them.
var verseARKitClasses = []string{
	"bathtub", "bed", "cabinet", "chair", "dishwasher", "fireplace", "oven", "refrigerator", "shelf",
	"sink", "sofa", "stool", "stove", "table", "toilet", "tv", "washing machine",
}

// find takes a file, the folder of the scans, or one of the two above it. Other folders hold models' weights.
func (torchScans) find(at place) (found []Scan) {
	if at.folder && !exists(at.path+"/../"+leoNames) && !exists(at.path+"/../"+verseNames) && filepath.Base(at.path) != torchPoints {
		inner := filepath.Join(at.path, torchPoints)
		if !exists(inner) {
			inner = filepath.Join(at.path, "scan_data", torchPoints)
		}
		at, _ = look(inner) // most folders have neither
	}
	for _, path := range at.files(".pth") {
		if strings.EqualFold(filepath.Ext(path), ".pth") {
			found = append(found, Scan{ID: fileio.Stem(path), Path: path, dataset: verseDataset(fileio.Stem(path))})
		}
	}
	return found
}

func (torchScans) pointFile(path string) (id, file string) { return fileio.Stem(path), path }

func (torchScans) segmented() bool { return false }

func (torchScans) labelled(path string) bool { return namesOf(path) != "" }

// A torchScan is what a scan's files hold.
type torchScan struct {
	scene.Mesh
	parts       []*pth.Array // nil for None
	table       pointcloud.TypedArray
	shift, none int   // an instance is the object's id plus shift
	unnamed     []int // instances
}

func (t *torchScan) instances() *pth.Array {
	if len(t.parts) < 3 {
		return nil
	}
	return t.parts[len(t.parts)-1]
}

// readTorchPoints reads all but the objects.
func readTorchPoints(path string) (*torchScan, error) {
	value, err := pth.Read(path)
	if err != nil {
		return nil, err
	}
	t := &torchScan{Mesh: scene.Mesh{ID: fileio.Stem(path), Origin: path}}
	fits := true
	for i, item := range pth.Items(value) {
		a, ok := item.(*pth.Array)
		t.parts, fits = append(t.parts, a), fits && (ok || i >= 2 && item == nil)
	}
	if !fits || len(t.parts) < 2 || len(t.parts) > 4 {
		return nil, fmt.Errorf("%s: not a scan, which is a tuple of arrays: coordinates, colours, perhaps classes, and instances; give a file of %s", path, torchPoints)
	}
	if t.table, err = sideBySide(path, t.parts[0].TypedArray, t.parts[1].TypedArray); err != nil {
		return nil, err
	}
	cloud, err := files.PointsOf(path, t.table)
	if err == nil {
		t.Mesh.Mesh = *cloud
	}
	return t, err
}

// readTorchScan also reads the objects, if the scan has instances and a file of their names.
func readTorchScan(path string) (*torchScan, error) {
	t, err := readTorchPoints(path)
	if err != nil || t.instances() == nil || namesOf(path) == "" {
		return t, err
	}
	names, err := readNames(namesOf(path))
	if err != nil {
		return nil, err
	}
	instances := t.instances().Values
	classes := make([]float64, len(instances))
	if len(t.parts) == 4 && t.parts[2] != nil {
		classes = t.parts[2].Values
	}
	switch at := slices.IndexFunc(instances, func(v float64) bool { return v < 0 }); {
	case at >= 0:
		t.none = int(instances[at])
	case names[0] == "" && slices.Contains(instances, 0), t.instances().Type[0] == 'u' && names[0] == "":
		t.shift = 1 // as in SceneVerse's ARKitScenes
	default:
		t.none = -100
	}
	return t, label(&t.Mesh, instances, classes, func(instance, class int) (scene.Group, bool) {
		if instance >= t.shift && names[instance] == "" {
			t.unnamed = append(t.unnamed, instance)
		}
		return scene.Group{ID: instance - t.shift, Label: names[instance], NYU40: max(class, 0)}, instance >= t.shift && names[instance] != ""
	})
}

func (torchScans) mesh(path string) (*scene.Mesh, error) {
	t, err := readTorchScan(path)
	if err != nil {
		return nil, err
	}
	return &t.Mesh, nil
}

func (torchScans) points(path string) (*pointcloud.Mesh, []string, error) {
	t, err := readTorchPoints(path)
	if err != nil {
		return nil, nil, err
	}
	return &t.Mesh.Mesh, nil, nil
}

func (r torchScans) scene(path string) (scene.Scene, []string, error) {
	return r.sceneIn(path, scene.Frame{})
}

func (torchScans) sceneIn(path string, f scene.Frame) (scene.Scene, []string, error) {
	t, err := readTorchScan(path)
	if err != nil {
		return scene.Scene{}, nil, err
	}
	if t.Segments == nil && t.instances() != nil && slices.ContainsFunc(t.instances().Values, func(v float64) bool { return v > 0 }) {
		return scene.Scene{}, nil, fmt.Errorf("%s: its objects have no names; put %s/%s.json or %s/%[3]s.pth beside its folder", path, leoNames, t.ID, verseNames)
	}
	if len(t.Groups) == 0 && len(t.unnamed) > 1 {
		return scene.Scene{}, nil, fmt.Errorf("%s: names none of the instances of %s; copy it again", namesOf(path), path)
	}
	s, warnings, err := measureCloud(&t.Mesh, f)
	if len(t.unnamed) > 0 {
		s.Incomplete = true
		warnings = append(warnings, fmt.Sprintf("%s: instances left out, so that the scene is incomplete, because %s has no name for them: %d", s.ID, namesOf(path), len(t.unnamed)))
	}
	if s.Dataset = verseDataset(s.ID); s.Dataset == arkitName {
		s.Classes = slices.Clone(verseARKitClasses)
	}
	return s, warnings, err
}

func (torchScans) rewrite(path, dir string, c *cloudCopy) (string, error) {
	t, err := readTorchScan(path)
	if err != nil {
		return "", err
	}
	setters := []func(int, []float64){c.setPoint, c.setColor(t.table, 0), c.setClass(0, nyu40Of), c.setInstance(t.shift, t.none)}
	if len(t.parts) == 3 {
		setters[2] = setters[3]
	}
	copied := make(pth.Tuple, len(t.parts))
	for i, part := range t.parts {
		if part != nil {
			copied[i] = &pth.Array{TypedArray: c.carry(part.TypedArray, setters[i]), Tensor: part.Tensor}
		}
	}
	target, names := filepath.Join(dir, torchPoints, c.id+".pth"), namesOf(path)
	if names != "" {
		err = saveNames(filepath.Join(dir, filepath.Base(filepath.Dir(names)), c.id+filepath.Ext(names)), c.groups, t.shift)
	}
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(target), 0o777)); err != nil {
		return "", err
	}
	return target, pth.Save(target, copied)
}
