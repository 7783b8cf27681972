package formats

import (
	"slices"
	"strconv"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// readRows reads a file's records. A table that was saved as one JSON object comes back as its rows.
func readRows(path string, columns ...string) ([]fileio.Record, error) {
	records, err := fileio.ReadRecords(path, columns...)
	if err != nil || len(records) != 1 || len(records[0].Fields) == 0 {
		return records, err
	}
	if isSummary(records) {
		return records, errSummary(path, &records[0])
	}
	labels, rows := frameRows(&records[0])
	if len(rows) == 0 {
		return records, nil
	}
	// The frame's index is its id, unless it merely counts rows that their questions tell apart.
	counts := slices.Equal(labels, lo.Times(len(labels), strconv.Itoa))
	if len(labels) == len(rows) && !rows[0].Has(idColumns...) && (!counts || !rows[0].Has("question")) {
		for i := range rows {
			rows[i].Raw = ""
			rows[i].Set("id", labels[i])
		}
	}
	return rows, nil
}

// frameRows returns the index and the rows of a data frame in one of pandas' orients, or of a dict of
// lists as Hugging Face datasets give. It returns no rows for any other object.
func frameRows(document *fileio.Record) (labels []string, rows []fileio.Record) {
	nested := lo.EveryBy(document.Fields, func(f fileio.Field) bool { return f.Value.Type == gjson.JSON })
	if !nested {
		return nil, nil
	}
	switch data := document.Get("data"); {
	case data.IsArray() && document.Get("schema").IsObject():
		_, rows = document.Children(data)
		return nil, rows
	case data.IsArray() && document.Get("columns").IsArray():
		names := document.Texts("columns")
		for _, cells := range data.Array() {
			row := fileio.Record{Line: document.Line}
			for i, cell := range lo.Slice(cells.Array(), 0, len(names)) {
				row.Fields = append(row.Fields, fileio.Field{Name: names[i], Value: cell})
			}
			rows = append(rows, row)
		}
		return document.Texts("index"), rows
	case document.Has("question") || document.Has(idColumns...) || document.Has(replyColumns...):
		return transposed(document)
	case isKeyedRow(fileio.NewRecord(0, document.Fields[0].Value)):
		return document.Children(gjson.Parse(document.Raw))
	}
	return nil, nil
}

// isKeyedRow tells a row of orient="index" from an entry of ScienceQA's or LL3DA's files, which have readers of their own.
func isKeyedRow(r fileio.Record) bool {
	if r.Has("question") {
		return !r.Has("choices") || !r.Has("hint")
	}
	return r.Has(idColumns...) && !r.Has("dialogue") || r.Has(replyColumns...) && !r.Get("pred").IsArray()
}

// transposed turns columns into rows. It returns none unless all columns have the same labels.
func transposed(document *fileio.Record) (labels []string, rows []fileio.Record) {
	for n, column := range document.Fields {
		at, aligned := 0, true
		column.Value.ForEach(func(key, cell gjson.Result) bool {
			label := key.Str
			if key.Type != gjson.String {
				label = strconv.Itoa(at)
			}
			if n == 0 {
				labels, rows = append(labels, label), append(rows, fileio.Record{Line: document.Line})
			}
			if aligned = at < len(rows) && labels[at] == label; aligned {
				rows[at].Fields = append(rows[at].Fields, fileio.Field{Name: column.Name, Value: cell})
				at++
			}
			return aligned
		})
		if !aligned || at != len(rows) {
			return nil, nil
		}
	}
	return labels, rows
}
