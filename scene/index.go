package scene

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// metadataKey is the key of an index's [metadata] among those of the Parquet file.
const metadataKey = "sceneprobe"

// metadata is what an index holds besides its rows.
type metadata struct {
	V      int                 `json:"v"`
	Labels LabelTable          `json:"labels,omitempty"`
	Splits map[string][]string `json:"splits,omitempty"`
}

// WriteIndex writes the dataset as a Parquet file with a row for each object. The label table and
// the splits go in the file's metadata. The same dataset always gives the same bytes.
func WriteIndex(w io.Writer, d *Dataset) error {
	if d.version() == orientedVersion {
		return writeIndex(w, d, orientedVersion, func(r *wideRow) wideRow { return *r })
	}
	return writeIndex(w, d, Version, func(r *wideRow) row { return r.row })
}

// writeIndex writes the columns of R, which keep takes from a row.
func writeIndex[R any](w io.Writer, d *Dataset, version int, keep func(*wideRow) R) error {
	meta, err := json.Marshal(metadata{version, d.Labels, d.Splits})
	if err != nil {
		return err
	}
	writer := parquet.NewGenericWriter[R](w,
		parquet.Compression(&parquet.Snappy),
		parquet.CreatedBy("sceneprobe", fmt.Sprint(version), "index"),
		parquet.KeyValueMetadata(metadataKey, string(meta)))
	var kept []R
	for rows := range d.rows {
		kept = kept[:0]
		for i := range rows {
			kept = append(kept, keep(&rows[i]))
		}
		if _, err := writer.Write(kept); err != nil {
			return err
		}
	}
	return writer.Close()
}

// ReadIndex reads an index of the given size in bytes. One that another tool has filtered,
// reordered or saved without the metadata still reads, with whatever it has kept.
func ReadIndex(r io.ReaderAt, size int64) (d *Dataset, err error) {
	// The Parquet library panics on some damaged pages, and on columns that it cannot convert.
	defer func() {
		if cause := recover(); cause != nil {
			d, err = nil, damaged(fmt.Errorf("%v", cause))
		}
	}()
	file, err := parquet.OpenFile(r, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damaged(err)
	}
	if err := fileio.CheckTable(file.NumRows(), 1); err != nil { // rows are not kept, so their width is free
		return nil, err
	}
	meta, err := readMetadata(file)
	if err != nil {
		return nil, err
	}
	for _, column := range requiredColumns {
		if _, found := file.Schema().Lookup(column); !found {
			return nil, fmt.Errorf("not an index: it has no column %q; make one with sceneprobe index", column)
		}
	}
	g := gatherer{position: map[string]int{}}
	if _, wide := file.Schema().Lookup(wideColumn); wide {
		err = readRows(file, g.add)
	} else {
		var widened wideRow
		err = readRows(file, func(r *row) error {
			widened.row = *r
			return g.add(&widened)
		})
	}
	if err != nil {
		return nil, err
	}
	d = &Dataset{Labels: meta.Labels, Splits: meta.Splits}
	if err := g.finish(d); err != nil {
		return nil, err
	}
	return d, nil
}

var requiredColumns = []string{"scene_id", "object_id", "label", "min_x", "min_y", "min_z", "max_x", "max_y", "max_z"}

func readMetadata(file *parquet.File) (meta metadata, err error) {
	text, found := file.Lookup(metadataKey)
	if !found {
		return meta, nil
	}
	err = json.Unmarshal([]byte(text), &meta)
	if meta.V > orientedVersion {
		return meta, newerVersion(meta.V)
	}
	if err != nil {
		return meta, damaged(err)
	}
	return meta, nil
}

func readRows[R any](file *parquet.File, add func(*R) error) error {
	reader := parquet.NewGenericReader[R](file)
	defer reader.Close()
	batch := make([]R, 1024)
	for count := 0; ; {
		clear(batch)
		n, err := reader.Read(batch)
		for i := range n {
			count++
			if err := add(&batch[i]); err != nil {
				return fmt.Errorf("row %d: %w", count, err)
			}
		}
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return damaged(err)
		case int64(count) == file.NumRows():
			return nil
		case n == 0:
			return damaged(io.ErrUnexpectedEOF)
		}
	}
}

func damaged(cause error) error {
	return fmt.Errorf("the index is damaged or cut short (%w); run sceneprobe index again", cause)
}
