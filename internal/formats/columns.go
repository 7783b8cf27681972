package formats

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// Columns names the columns that cannot be told by their names. An empty one is told as usual.
type Columns struct{ ID, Reply, Truth string }

func isAmong(column string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return fileio.SameName(name, column) })
}

func anyHas(records []fileio.Record, column string) bool {
	return column != "" && slices.ContainsFunc(records, func(r fileio.Record) bool { return r.Has(column) })
}

// columnsOf lists the names of a file's fields, from its first records.
func columnsOf(records []fileio.Record) (names []string) {
	for _, r := range records[:min(len(records), sampled)] {
		for _, f := range r.Fields {
			if !isAmong(f.Name, names) {
				names = append(names, f.Name)
			}
		}
	}
	return names
}

// promote puts a column in the place of those with the usual names, so that the readers take it. It gets
// the name of the one that they would have taken, or else the fallback.
func promote(records []fileio.Record, column string, usual []string, fallback string) {
	present := columnsOf(records)
	if at := slices.IndexFunc(usual, func(name string) bool { return isAmong(name, present) }); at >= 0 {
		fallback = usual[at]
	}
	for i := range records {
		r := &records[i]
		value := r.Get(column)
		r.Raw, r.Fields = "", slices.DeleteFunc(r.Fields, func(f fileio.Field) bool {
			return isAmong(f.Name, usual) || fileio.SameName(f.Name, column)
		})
		if value.Exists() {
			r.Fields = append(r.Fields, fileio.Field{Name: fallback, Value: value})
		}
	}
}

// applyToQuestions promotes the named columns of a question file. The id may be meant for the answers alone.
func (c Columns) applyToQuestions(path string, records []fileio.Record) error {
	if c.Truth != "" {
		if !anyHas(records, c.Truth) {
			return errNoColumn(path, records, c.Truth, "Columns.Truth")
		}
		promote(records, c.Truth, truthColumns, "answer")
	}
	if anyHas(records, c.ID) {
		promote(records, c.ID, idColumns, "id")
	}
	return nil
}

func errNoColumn(path string, records []fileio.Record, column, option string) error {
	return fileio.Errorf(path, 0, "has no column %q (its columns: %s); give %s one of them", column, records[0].Names(), option)
}

// headers adds the named columns to those by which a table's header is found.
func (c Columns) headers(usual ...string) []string {
	return append(slices.Clip(usual), cmp.Or(c.ID, "id"), cmp.Or(c.Reply, "answer"), cmp.Or(c.Truth, "answer"))
}
