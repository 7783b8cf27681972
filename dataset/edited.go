package dataset

import (
	"path/filepath"
	"slices"
)

// EditedTable is the object table of a folder of edited scenes. Those that were edited as meshes also
// have their scans in the folder.
const EditedTable = "edited_scenes.jsonl"

func (v *inventory) addEdited(at place) error {
	start := len(v.jobs)
	if err := v.addTable(filepath.Join(at.path, EditedTable)); err != nil {
		return err
	}
	listed := map[string]bool{}
	for _, j := range v.jobs[start:] {
		listed[j.id] = true
	}
	v.addScans(slices.DeleteFunc(at.scans(), func(s Scan) bool { return !s.Editable() }), listed)
	return nil
}
