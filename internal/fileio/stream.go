package fileio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// StreamRecords is [WriteRecords] for records that produce makes one at a time. Plain JSONL is written as it
// comes, and the other formats once all are there. An error of produce's own is returned as it is, and leaves no file.
func StreamRecords[T json.Marshaler](path string, produce func(write func(T) error) error) error {
	if slices.Contains([]string{".csv", ".parquet", ".gz"}, strings.ToLower(filepath.Ext(path))) {
		var records []T
		err := produce(func(record T) error {
			records = append(records, record)
			return nil
		})
		if err != nil {
			return err
		}
		return WriteRecords(path, records)
	}
	var own error
	err := WriteFile(path, func(w io.Writer) (failed error) {
		err := produce(func(record T) error {
			line, err := record.MarshalJSON()
			if err != nil {
				return err
			}
			_, failed = w.Write(append(bytes.TrimSpace(line), '\n'))
			return failed
		})
		if failed == nil {
			own = err
		}
		return err
	})
	return cmp.Or(own, err)
}
