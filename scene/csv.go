package scene

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// columns returns the name of each field of a [row] and then, if wide, of those that a [wideRow] adds.
func columns(wide bool) []string {
	var names []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[wideRow]()) {
		if name, _, _ := strings.Cut(field.Tag.Get("parquet"), ","); name != "" && (wide || len(field.Index) > 1) {
			names = append(names, name)
		}
	}
	return names
}

// field returns the field of column i.
func (r *wideRow) field(i int) reflect.Value {
	narrow := reflect.ValueOf(&r.row).Elem()
	if i < narrow.NumField() {
		return narrow.Field(i)
	}
	return reflect.ValueOf(r).Elem().Field(i - narrow.NumField() + 1)
}

// WriteCSV writes the rows of an index as CSV, which has no place for the label table or the splits.
func WriteCSV(w io.Writer, d *Dataset) error {
	out := csv.NewWriter(w)
	cells := columns(d.version() == orientedVersion)
	if err := out.Write(cells); err != nil {
		return err
	}
	for rows := range d.rows {
		for i := range rows {
			rows[i].format(cells)
			if err := out.Write(cells); err != nil {
				return err
			}
		}
	}
	out.Flush()
	return out.Error()
}

// format fills in a cell for each column.
func (r *wideRow) format(cells []string) {
	for j := range cells {
		switch v := reflect.Indirect(r.field(j)); v.Kind() {
		case reflect.Invalid:
			cells[j] = ""
		case reflect.String:
			cells[j] = fileio.GuardFormula(v.String())
		default:
			cells[j] = fmt.Sprint(v.Interface())
		}
	}
}

// ParseCSV reads what [WriteCSV] writes, with its rows and columns in any order. Errors start with name.
func ParseCSV(name string, data []byte) (*Dataset, error) {
	records, err := fileio.ParseRecords(name, data, requiredColumns...)
	if err != nil {
		return nil, err
	}
	g, names := gatherer{position: map[string]int{}}, columns(len(records) > 0 && records[0].Has(wideColumn))
	for i := range records {
		r, err := parseRow(&records[i], names)
		if err == nil {
			err = g.add(&r)
		}
		if err != nil {
			return nil, fileio.Errorf(name, records[i].Line, "%w", err)
		}
	}
	d := new(Dataset)
	if err := g.finish(d); err != nil {
		return nil, fileio.Errorf(name, 0, "%w", err)
	}
	return d, nil
}

func parseRow(record *fileio.Record, names []string) (r wideRow, err error) {
	for _, column := range requiredColumns {
		if !record.Has(column) {
			return r, cmp.Or(record.Err, fmt.Errorf("no column %q; a table of objects needs %s", column, strings.Join(requiredColumns, ", ")))
		}
	}
	for i, column := range names {
		cell := strings.TrimSpace(record.Text(column))
		if cell == "" {
			continue
		}
		field := r.field(i)
		if field.Kind() == reflect.Pointer {
			field.Set(reflect.New(field.Type().Elem()))
			field = field.Elem()
		}
		if want := parseCell(field, cell); want != "" {
			return r, fmt.Errorf("%s is %q; make it %s", column, cell, want)
		}
	}
	return r, nil
}

// parseCell sets field from cell, or returns what the cell should have held.
func parseCell(field reflect.Value, cell string) (want string) {
	x, err := strconv.ParseFloat(cell, 64)
	switch field.Kind() {
	case reflect.String:
		field.SetString(cell)
	case reflect.Bool:
		b, err := strconv.ParseBool(cell)
		if err != nil {
			return "true or false"
		}
		field.SetBool(b)
	case reflect.Float64:
		if err != nil || math.IsInf(x, 0) {
			return "a number such as 1.25"
		}
		field.SetFloat(x)
	default:
		if err != nil || x != math.Trunc(x) || math.Abs(x) > 1<<53 || field.OverflowInt(int64(x)) {
			return "a whole number"
		}
		field.SetInt(int64(x))
	}
	return ""
}
