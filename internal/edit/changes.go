package edit

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// A Change says how an edited scene differs from its source.
type Change struct {
	Source  string
	Op      Op
	Objects []int       // those that were edited, by the source's ids
	IDs     map[int]int // see Draft.IDs
}

// ReadChanges returns, by the id of the edited scene, the changes that a [Studio] has kept in a folder.
func ReadChanges(dir string) (map[string]Change, error) {
	path := filepath.Join(dir, editsFile)
	records, err := fileio.ReadRecords(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	changes := map[string]Change{}
	for _, r := range records {
		var e entry
		if err := json.Unmarshal([]byte(r.Raw), &e); err != nil {
			return nil, fileio.Errorf(path, r.Line, "not the record of an edited scene; mend the line, or use another folder")
		}
		changes[e.SceneID] = Change{e.Source, e.Op, append([]int{e.Object}, e.Also...), e.IDs}
	}
	return changes, nil
}
