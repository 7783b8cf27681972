package edit

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// Made says how an edited scene came from its source.
type Made struct {
	Source  string
	Op      Op
	Objects []int       // those edited, by their ids in the source
	Color   string      // for Recolor
	IDs     map[int]int // as in a [Draft]
}

// History returns, by scene id, the edits that are listed in the folders among the paths.
func History(paths []string) (map[string]Made, error) {
	made := map[string]Made{}
	for _, dir := range paths {
		path := filepath.Join(dir, editsFile)
		if _, err := os.Stat(path); err != nil && !errors.Is(err, fs.ErrPermission) {
			continue // no folder of edited scenes
		}
		records, err := fileio.ReadRecords(path)
		if err != nil {
			return nil, err
		}
		for _, r := range records {
			var e entry
			if r.Err != nil || json.Unmarshal([]byte(r.Raw), &e) != nil || e.Version != version {
				return nil, fileio.Errorf(path, r.Line, "not the record of an edit, of version %d; mend the line, or make the edited scenes again", version)
			}
			made[e.SceneID] = Made{e.Source, e.Op, append([]int{e.Object}, e.Also...), e.Color, e.IDs}
		}
	}
	return made, nil
}
