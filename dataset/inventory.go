package dataset

import (
	"path/filepath"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/scene"
)

// inventory is what the sources hold, before any scan is read.
type inventory struct {
	frame  scene.Frame // of the sources that are added next
	jobs   []job
	scans  []Scan          // each once, and also those whose scenes a table gives
	seen   map[string]bool // their absolute paths
	labels scene.LabelTable
	splits map[string][]string

	warnings []string // about whole files
}

// add takes a path as the first of these that it is: edited scenes, scans, a table, a folder of sceneFiles.
func (v *inventory) add(path string) error {
	at, err := look(path)
	if err != nil {
		return err
	}
	if at.folder && slices.Contains(at.files(".jsonl"), filepath.Join(path, files.EditedTable)) {
		defer func(given scene.Frame) { v.frame = given }(v.frame)
		v.frame = scene.Frame{} // edits are made after converting
		return v.addEdited(at)
	}
	if scans := at.scans(); len(scans) > 0 {
		v.addScans(scans, nil)
		return nil
	}
	if !at.folder {
		return v.addTable(path)
	}
	tables := slices.DeleteFunc(at.files(".json"), func(path string) bool { return !holdsScenes(path) })
	if len(tables) == 0 {
		return fileio.Errorf(path, 0, "holds no scans, arrays or labelled meshes; give a dataset's root, its scans folder or one scan, or name an object table or an index")
	}
	for _, path := range tables {
		if err := v.addTable(path); err != nil {
			return err
		}
	}
	return nil
}

// addScans adds the scans that are new, and a job for each whose scene is not known already.
func (v *inventory) addScans(scans []Scan, known map[string]bool) {
	if v.seen == nil {
		v.seen = map[string]bool{}
	}
	for _, s := range scans {
		key, _ := filepath.Abs(s.Path) // fails only without a working folder, where reading fails too
		if v.seen[key] {
			continue
		}
		v.seen[key], v.scans = true, append(v.scans, s)
		if !known[s.ID] {
			v.jobs = append(v.jobs, job{origin: s.Path, id: s.ID, dataset: s.dataset, slow: true, read: s.In(v.frame).measure})
		}
	}
}
