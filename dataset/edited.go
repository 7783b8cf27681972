package dataset

import (
	"cmp"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
)

func (v *inventory) addEdited(at place) error {
	start := len(v.jobs)
	if err := v.addTable(filepath.Join(at.path, files.EditedTable)); err != nil {
		return err
	}
	listed := map[string]bool{}
	for _, j := range v.jobs[start:] {
		listed[j.id] = true
	}
	for _, reader := range scanReaders { // each edited scan has the layout of its source
		for _, s := range reader.find(at) {
			id, file := reader.pointFile(s.Path)
			if s.reader, s.ID = reader, cmp.Or(s.ID, id); file != "" && s.Editable() {
				v.addScans([]Scan{s}, listed)
			}
		}
	}
	return nil
}
