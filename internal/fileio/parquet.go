package fileio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"regexp"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/tidwall/gjson"
)

// IsParquet reports whether a file that starts with these bytes is Parquet.
func IsParquet(start []byte) bool { return bytes.HasPrefix(start, []byte("PAR1")) }

// parseParquet reads a table of plain values and lists. A field of a struct is named parent.child.
func parseParquet(path string, data []byte) (records []Record, err error) {
	defer func() {
		if p := recover(); p != nil { // the library panics on some damaged files
			err = fmt.Errorf("%v", p)
		}
		if err != nil {
			records, err = nil, Errorf(path, 0, "broken Parquet (%w); write or fetch the file again", err)
		}
	}()
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	var columns []parquet.LeafColumn
	for _, columnPath := range file.Schema().Columns() {
		leaf, _ := file.Schema().Lookup(columnPath...)
		leaf.Path = columnPath // for a list, Lookup gives only the last part
		columns = append(columns, leaf)
	}
	if err := CheckTable(file.NumRows(), len(columns)); err != nil {
		return nil, err
	}
	reader := parquet.NewReader(file)
	defer reader.Close()
	seen := make([]columnTally, len(columns))
	for rows := make([]parquet.Row, 256); ; {
		n, err := reader.ReadRows(rows)
		for _, row := range rows[:n] {
			if err := tallyRow(seen, row); err != nil {
				return nil, fmt.Errorf("row %d: %w", len(records)+1, err)
			}
			records = append(records, parquetRecord(len(records)+1, columns, row))
		}
		if errors.Is(err, io.EOF) {
			return records, checkFooter(file, len(records), seen)
		}
		if err != nil {
			return nil, err
		}
	}
}

// listLevels matches the parts of a column's path that only say that it is a list.
var listLevels = regexp.MustCompile(`\.(list|bag)\.\w+|\.array\b`)

func parquetRecord(number int, columns []parquet.LeafColumn, row parquet.Row) Record {
	r := Record{Line: number, Cells: true}
	row.Range(func(i int, values []parquet.Value) bool {
		name, value := strings.Join(columns[i].Path, "."), plainValue(values[0])
		if columns[i].MaxRepetitionLevel > 0 {
			list := []any{}
			for _, v := range values {
				if !v.IsNull() {
					list = append(list, plainValue(v))
				}
			}
			name, value = listLevels.ReplaceAllString(name, ""), list
		}
		text, _ := json.Marshal(value) // plain values always encode
		r.Fields = append(r.Fields, Field{name, gjson.ParseBytes(text)})
		return true
	})
	return r
}

func plainValue(v parquet.Value) any {
	if v.IsNull() {
		return nil
	}
	var x float64
	switch v.Kind() {
	case parquet.Boolean:
		return v.Boolean()
	case parquet.Int32, parquet.Int64:
		return v.Int64()
	case parquet.Float:
		x = float64(v.Float())
	case parquet.Double:
		x = v.Double()
	default:
		return v.String()
	}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return x
}

// writeParquet gives each column the narrowest type that holds all its values.
func writeParquet(w io.Writer, columns []string, rows [][]gjson.Result) error {
	// Only a struct keeps the columns in order: the library sorts a group's by name.
	fields := make([]reflect.StructField, len(columns))
	for i, name := range columns {
		fields[i] = reflect.StructField{
			Name: fmt.Sprint("F", i),
			Type: reflect.PointerTo(columnType(rows, i)),
			Tag:  reflect.StructTag(fmt.Sprintf("parquet:%q", strings.ReplaceAll(name, ",", ";")+",optional")),
		}
	}
	schema := parquet.SchemaOf(reflect.New(reflect.StructOf(fields)).Interface())
	out := parquet.NewWriter(w, schema, parquet.Compression(&parquet.Snappy))
	for _, row := range rows {
		values := make(parquet.Row, len(row))
		for i, v := range row {
			values[i] = parquet.NullValue().Level(0, 0, i)
			if v.Type != gjson.Null {
				values[i] = parquetValue(v, fields[i].Type.Elem().Kind()).Level(0, 1, i)
			}
		}
		if _, err := out.WriteRows([]parquet.Row{values}); err != nil {
			return err
		}
	}
	return out.Close()
}

func columnType(rows [][]gjson.Result, column int) reflect.Type {
	var bools, numbers, fractions, texts bool
	for _, row := range rows {
		switch v := row[column]; v.Type {
		case gjson.Null:
		case gjson.True, gjson.False:
			bools = true
		case gjson.Number:
			numbers, fractions = true, fractions || strings.ContainsAny(v.Raw, ".eE")
		default:
			texts = true
		}
	}
	switch {
	case texts || bools == numbers:
		return reflect.TypeFor[string]()
	case bools:
		return reflect.TypeFor[bool]()
	case fractions:
		return reflect.TypeFor[float64]()
	}
	return reflect.TypeFor[int64]()
}

func parquetValue(v gjson.Result, kind reflect.Kind) parquet.Value {
	switch kind {
	case reflect.Bool:
		return parquet.BooleanValue(v.Bool())
	case reflect.Int64:
		return parquet.Int64Value(v.Int())
	case reflect.Float64:
		return parquet.DoubleValue(v.Float())
	}
	return parquet.ByteArrayValue([]byte(Text(v)))
}
