package fileio

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// WriteRecords writes values that encode as JSON objects, in the format that the extension names:
// .csv, .parquet, or else JSONL. A further .gz compresses. In a table each key is a column, and a
// list or an object is JSON text.
func WriteRecords[T any](path string, records []T) error {
	name, zipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	write := func(w io.Writer) error {
		switch filepath.Ext(name) {
		case ".csv":
			return encodeTable(w, records, writeCSV)
		case ".parquet":
			return encodeTable(w, records, writeParquet)
		}
		return EncodeLines(w, records)
	}
	if !zipped {
		return WriteFile(path, write)
	}
	return WriteFile(path, func(w io.Writer) error {
		z := gzip.NewWriter(w)
		if err := write(z); err != nil {
			return err
		}
		return z.Close()
	})
}

// EncodeLines writes one JSON value a line.
func EncodeLines[T any](w io.Writer, records []T) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	for i := range records {
		if err := enc.Encode(&records[i]); err != nil {
			return err
		}
	}
	return nil
}

// Marshal is json.Marshal, except that <, > and & stay readable.
func Marshal(v any) ([]byte, error) {
	var buf bytes.Buffer
	err := EncodeLines(&buf, []any{v})
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n")), err
}

// encodeTable lays the records out under the union of their keys, in order of first appearance.
func encodeTable[T any](w io.Writer, records []T, write func(io.Writer, []string, [][]gjson.Result) error) error {
	var columns []string
	rows := make([][]gjson.Result, len(records))
	for i := range records {
		text, err := Marshal(&records[i])
		if err != nil {
			return err
		}
		rows[i] = make([]gjson.Result, len(columns))
		for _, f := range NewRecord(0, gjson.ParseBytes(text)).Fields {
			if at := slices.Index(columns, f.Name); at >= 0 {
				rows[i][at] = f.Value
			} else {
				columns, rows[i] = append(columns, f.Name), append(rows[i], f.Value)
			}
		}
	}
	if len(columns) == 0 {
		columns = []string{"v"} // a table needs a column, and every record of ours has this one
	}
	for i := range rows {
		rows[i] = append(rows[i], make([]gjson.Result, len(columns)-len(rows[i]))...)
	}
	return write(w, columns, rows)
}

// Row is a JSON object whose keys keep their order, for records whose columns vary.
type Row []Cell

// Cell is one key of a [Row] and its value.
type Cell struct {
	Name  string
	Value any
}

// Add appends a key and its value.
func (r *Row) Add(name string, value any) { *r = append(*r, Cell{name, value}) }

// MarshalJSON implements json.Marshaler.
func (r Row) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, c := range r {
		value, err := Marshal(c.Value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(gjson.AppendJSONString(out, c.Name), ':'), value...)
	}
	return append(out, '}'), nil
}
