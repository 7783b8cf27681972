package dataset

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// EditedTable is the object table of a folder of edited scenes. Those that were edited as meshes also
// have their scans in the folder.
const EditedTable = "edited_scenes.jsonl"

// addEdited adds dir if it is a folder of edited scenes, and reports whether it is.
func (v *inventory) addEdited(dir string, entries []fs.DirEntry) (bool, error) {
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == EditedTable }) {
		return false, nil
	}
	start := len(v.jobs)
	if err := v.addTable(filepath.Join(dir, EditedTable)); err != nil {
		return true, err
	}
	listed := map[string]bool{}
	for _, j := range v.jobs[start:] {
		listed[j.id] = true
	}
	start = len(v.jobs)
	v.addScans(dir, entries)
	scans := slices.Clone(v.jobs[start:])
	v.jobs = v.jobs[:start]
	for _, j := range scans {
		if listed[j.id] {
			v.measured = append(v.measured, j)
		} else {
			v.jobs = append(v.jobs, j)
		}
	}
	return true, nil
}

// ScanFolders returns a function that gives the folder of a scene's raw scan, if the paths hold one.
func ScanFolders(paths []string) (func(sceneID string) (dir string, ok bool), error) {
	dirs := map[string]string{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			continue // a file is no raw scan, and a pipe cannot be read twice
		}
		var found inventory
		if err := found.add(path); err != nil {
			return nil, err
		}
		for _, j := range slices.Concat(found.jobs, found.measured) {
			if !j.slow || dirs[j.id] != "" {
				continue
			}
			if info, err := os.Stat(j.origin); err == nil && info.IsDir() {
				dirs[j.id] = j.origin
			}
		}
	}
	return func(id string) (string, bool) { return dirs[id], dirs[id] != "" }, nil
}
