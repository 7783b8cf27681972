package facts

import (
	"io"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Gather counts the facts of every scene, and writes them to path unless it is empty. With keep it
// returns the records too. Without, JSON lines are written scene by scene, in little memory.
func Gather(d *scene.Dataset, o relations.Options, path string, keep bool) ([]Record, Counts, error) {
	records, counts := []Record{}, Counts{}
	if strings.HasSuffix(path, ".jsonl") && !keep {
		return nil, counts, fileio.WriteFile(path, func(w io.Writer) error {
			for some := range List(d, o) {
				counts.Add(some)
				if err := fileio.EncodeLines(w, some); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for some := range List(d, o) {
		if counts.Add(some); keep || path != "" {
			records = append(records, some...)
		}
	}
	if path == "" {
		return records, counts, nil
	}
	return records, counts, fileio.WriteRecords(path, records)
}

// Document returns records as they are printed in one JSON document.
func Document[R any](records []R) any {
	return struct {
		V     int `json:"v"`
		Facts []R `json:"facts"`
	}{Version, records}
}
