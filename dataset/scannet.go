package dataset

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

// scanNet reads ScanNet's raw scans, each a folder.
type scanNet struct{}

var (
	scanFile   = regexp.MustCompile(`^([^.].*?)(_vh_clean.*\.(ply|json)|\.aggregation\.json)$`)
	scanFolder = regexp.MustCompile(`^scene\d+_\d+$`)
)

// find takes one scan, a folder of scans or a download's root.
func (scanNet) find(at place) []Scan {
	if !at.folder {
		return nil
	}
	if id := scanID(at.entries); id != "" {
		return []Scan{{ID: id, Path: at.path}}
	}
	found := scansIn(at)
	for _, name := range []string{"scans", "scans_test"} {
		inner, _ := look(filepath.Join(at.path, name)) // most folders have neither
		found = append(found, scansIn(inner)...)
	}
	return found
}

// scansIn returns the entries of a folder that are scans or links to scans. A folder that is named
// like a scan counts even if it is empty or its link is dead, so that a download that stopped
// half-way does not pass for a whole one.
func scansIn(at place) (found []Scan) {
	for _, entry := range at.entries {
		name := entry.Name()
		if entry.Type().IsRegular() || name[0] == '.' {
			continue
		}
		dir := filepath.Join(at.path, name)
		entries, _ := os.ReadDir(dir) // reading the scan reports the error
		if id := scanID(entries); id != "" || scanFolder.MatchString(name) {
			found = append(found, Scan{ID: cmp.Or(id, name), Path: dir})
		}
	}
	return found
}

// scanID returns the id that a raw scan's files bear, or "" if there are no such files.
func scanID(entries []fs.DirEntry) string {
	for _, entry := range entries {
		if match := scanFile.FindStringSubmatch(entry.Name()); match != nil {
			return match[1]
		}
	}
	return ""
}

func (scanNet) pointFile(dir string) (id, file string) {
	raw, _ := files.Find(dir) // a mesh is enough, whatever else is missing
	return raw.ID, raw.Mesh
}

func (scanNet) scene(dir string) (scene.Scene, []string, error) { return scannet.ReadScene(dir) }

func (scanNet) sceneIn(path string, f scene.Frame) (scene.Scene, []string, error) {
	return scannet.ReadSceneIn(path, f)
}

func (scanNet) mesh(dir string) (*scene.Mesh, error) {
	s, err := scannet.ReadScan(dir)
	if err != nil {
		return nil, err
	}
	return s.Labelled(), nil
}

func (scanNet) points(dir string) (*pointcloud.Mesh, []string, error) { return scannet.ReadPoints(dir) }

func (scanNet) segmented() bool { return true }

// SaveMesh writes a labelled mesh of any dataset into dir, which it creates, as a scan in ScanNet's
// layout, since that is what models' loaders open. Each file appears whole or not at all.
func SaveMesh(dir string, m *scene.Mesh) error {
	s := scannet.Scan{ID: m.ID, Type: m.Type, Mesh: m.Mesh, Alignment: m.Alignment, Segments: m.Segments, Meta: m.Meta}
	for _, g := range m.Groups {
		s.Groups = append(s.Groups, scannet.Group(g))
	}
	return scannet.WriteScan(dir, &s)
}
