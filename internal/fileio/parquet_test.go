package fileio

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go"
)

func cellsOf(records []Record) (cells []string) {
	for _, r := range records {
		for _, f := range r.Fields {
			cells = append(cells, Text(f.Value))
		}
	}
	return cells
}

// Pages carry a checksum and the footer does not, so a column's name can change unnoticed; no cell may.
func TestDamagedParquetIsRefusedOrUnchanged(t *testing.T) {
	var rows []Row
	for i := range 9 {
		rows = append(rows, Row{{"id", i}, {"answer", fmt.Sprint("reply ", i)}})
	}
	path := filepath.Join(t.TempDir(), "table.parquet")
	if err := WriteRecords(path, rows); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	want, err := ParseRecords(path, data)
	if err != nil || len(want) != len(rows) {
		t.Fatal(len(want), err)
	}
	for at := range data {
		if _, err := ParseRecords(path, data[:at]); err == nil && at >= len("PAR1") {
			t.Errorf("cut at byte %d: no error", at)
		}
		for _, bit := range []byte{1, 2, 16} {
			damaged := slices.Clone(data)
			damaged[at] ^= bit
			if got, err := ParseRecords(path, damaged); err == nil && !slices.Equal(cellsOf(got), cellsOf(want)) {
				t.Errorf("byte %d of %d, bit %d: read as %.12q", at, len(data), bit, cellsOf(got))
			}
		}
	}
}

func TestParquetListsKeepTheirColumnsName(t *testing.T) {
	type row struct {
		Choices []string `parquet:"choices,list"`
	}
	var file bytes.Buffer
	want := []string{"oak", "elm"}
	if err := parquet.Write(&file, []row{{want}}); err != nil {
		t.Fatal(err)
	}
	records, err := ParseRecords("table", file.Bytes())
	if err != nil || !slices.Equal(records[0].Texts("choices"), want) {
		t.Errorf("got %v, %v", records, err)
	}
}
