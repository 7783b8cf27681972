package fileio

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
)

// Checksums cover only the content of pages, and many writers leave them out. The library trusts the
// rest, so what it reads is compared with everything that the footer says twice.

// A columnTally counts what was read from a column.
type columnTally struct {
	values, filled int64
	notText        bool
}

func tallyRow(seen []columnTally, row parquet.Row) error {
	columns := 0
	for i, v := range row {
		if i == 0 || v.Column() != row[i-1].Column() {
			columns++
		}
		tally := &seen[v.Column()]
		if tally.values++; !v.IsNull() {
			tally.filled++
			tally.notText = tally.notText || v.Kind() == parquet.ByteArray && !utf8.Valid(v.ByteArray())
		}
	}
	if columns != len(seen) {
		return fmt.Errorf("%d of %d columns", columns, len(seen))
	}
	return nil
}

func checkFooter(file *parquet.File, rows int, seen []columnTally) error {
	var inGroups int64
	values, hasValue := make([]int64, len(seen)), make([]bool, len(seen))
	for _, group := range file.Metadata().RowGroups {
		if inGroups += group.NumRows; len(group.Columns) != len(seen) {
			return errors.New("its schema and its rows have different columns")
		}
		for i := range group.Columns {
			chunk := &group.Columns[i].MetaData
			values[i] += chunk.NumValues
			hasValue[i] = hasValue[i] || len(chunk.Statistics.MaxValue) > 0 && chunk.Statistics.NullCount < chunk.NumValues
		}
	}
	if total := file.Metadata().NumRows; total != int64(rows) || inGroups != total {
		return fmt.Errorf("%d rows where its footer says %d and %d", rows, total, inGroups)
	}
	for i, path := range file.Schema().Columns() {
		leaf, _ := file.Schema().Lookup(path...)
		isText := leaf.Node.Type().String() == parquet.String().Type().String()
		if tally := seen[i]; tally.values != values[i] || hasValue[i] && tally.filled == 0 || isText && tally.notText {
			return fmt.Errorf("the column %q is not as its footer says", path[0])
		}
	}
	return nil
}
