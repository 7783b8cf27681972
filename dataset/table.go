package dataset

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/scene"
)

// addTable adds an index, an object table, a flat table or one of the sceneFiles. It reads the file once, so a pipe will do.
func (v *inventory) addTable(path string) error {
	data, err := fileio.ReadBytes(path)
	if err != nil {
		return err
	}
	switch {
	case bytes.HasPrefix(data, []byte("\x93NUMPY")):
		return fileio.Errorf(path, 0, "an array whose name does not say what it holds; name it as VoteNet and ScanRefer do, such as scene0000_00_vert.npy")
	case fileio.IsParquet(data):
		d, err := scene.ReadIndex(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return fileio.Errorf(path, 0, "%w", err)
		}
		v.addDataset(path, d)
		return nil
	}
	if data, err = fileio.DecodeText(data); err != nil {
		return fileio.Errorf(path, 0, "%w", err)
	}
	if kind := sceneFileOf(data); kind != nil {
		return kind.add(v, path, data)
	}
	records, err := fileio.ParseRecords(path, data, "scene_id", "object_id", "label")
	if err != nil {
		return err
	}
	good := slices.IndexFunc(records, func(r fileio.Record) bool { return r.Err == nil })
	switch {
	case len(records) == 0:
		return fileio.Errorf(path, 0, "holds no scenes; give an object table or an index")
	case good >= 0 && records[good].Has("object_id") && records[good].Has("label"):
		d, err := scene.ParseCSV(path, data)
		if err != nil {
			return err
		}
		v.addDataset(path, d)
		return nil
	case good >= 0 && !slices.ContainsFunc(records, isScene):
		return fileio.Errorf(path, records[good].Line, `not an object table or an index: a scene's record has "scene_id" and "objects"`)
	}
	for i := range records {
		v.jobs = append(v.jobs, recordJob(path, &records[i], v.frame))
	}
	return nil
}

func isScene(r fileio.Record) bool { return !r.Cells && r.Has("objects") && !r.Has("question") }

func recordJob(path string, r *fileio.Record, frame scene.Frame) job {
	origin := fmt.Sprintf("%s:%d", path, r.Line)
	return job{origin: origin, id: strings.TrimSpace(r.Text("scene_id")), read: func() (s scene.Scene, _ []string, err error) {
		if r.Err != nil {
			return s, nil, fmt.Errorf("%s: %w; mend or remove the line", origin, r.Err)
		}
		if err := s.UnmarshalJSON([]byte(r.Raw)); err != nil {
			return s, nil, fmt.Errorf("%s: %w", origin, err)
		}
		return frame.Convert(s), nil, nil
	}}
}

// addDataset adds scenes that are already read. Of two label tables, or two splits of one name,
// the first stays.
func (v *inventory) addDataset(path string, d *scene.Dataset) {
	for _, s := range d.Scenes {
		s = v.frame.Convert(s)
		v.jobs = append(v.jobs, job{origin: path, id: s.ID, read: func() (scene.Scene, []string, error) { return s, nil, nil }})
	}
	if v.labels == nil {
		v.labels = d.Labels
	}
	if d.Splits != nil {
		maps.Copy(d.Splits, v.splits)
		v.splits = d.Splits
	}
}

// Save writes the dataset in the format that the extension names: an object table for .jsonl or
// .json, the flat table for .csv, and otherwise an index. An object table may end in .gz too.
func Save(path string, d *scene.Dataset) error {
	name, zipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	write := scene.WriteIndex
	switch extension := filepath.Ext(name); {
	case extension == ".jsonl" || extension == ".json":
		return fileio.WriteRecords(path, d.Scenes)
	case zipped:
		return fileio.Errorf(path, 0, "only an object table is written with gzip; use .jsonl.gz or .parquet")
	case extension == ".csv":
		write = scene.WriteCSV
	}
	return fileio.WriteFile(path, func(w io.Writer) error { return write(w, d) })
}
