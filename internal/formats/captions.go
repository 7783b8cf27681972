package formats

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

var (
	captionFields = []string{"description", "caption", "utterance"}
	captionScans  = []string{"scene_id", "scan_id"}
)

// ReadCaptions reads a file whose rows each describe something in a scan and ask nothing, as ScanRefer's and
// Nr3D's do. A row becomes a description whose answer is its text. It reports whether the file is of that sort.
func ReadCaptions(path string) (captions []record.Probe, ok bool, err error) {
	rows, err := fileio.ReadRecords(path, captionScans...)
	if err != nil {
		return nil, false, err
	}
	if !slices.ContainsFunc(rows, func(r fileio.Record) bool {
		return r.Has(captionFields...) && r.Has(captionScans...) && !r.Has("question")
	}) {
		return nil, false, nil
	}
	for _, r := range rows {
		if r.Err != nil {
			return nil, true, fileio.Errorf(path, r.Line, "%v; mend or remove the record", r.Err)
		}
		scan := r.Text(captionScans...)
		if scan == "" {
			return nil, true, fileio.Errorf(path, r.Line, "the description has no %q; add it or remove the record", captionScans[0])
		}
		captions = append(captions, record.Probe{
			Kind: record.Describe, Role: record.Original, SceneID: scan,
			Answers: []string{r.Text(captionFields...)}, ObjectNames: r.Texts("object_name"),
		})
	}
	return captions, true, nil
}
