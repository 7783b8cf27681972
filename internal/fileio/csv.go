package fileio

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// parseDelimited reads a table whose cells are set apart by commas, tabs, semicolons or bars.
func parseDelimited(path, text string, columns []string) ([]Record, error) {
	lines, err := checkLines(path, text)
	if err != nil {
		return nil, err
	}
	text, skipped, comma := findHeader(text, columns)
	r := newCSVReader(text, comma)
	header, err := r.Read()
	if err != nil {
		return nil, Errorf(path, skipped+1, "cannot read the table's header (%w)", err)
	}
	if err := CheckTable(lines, len(header)); err != nil {
		return nil, Errorf(path, 0, "%w", err)
	}
	for i := range header {
		header[i] = strings.TrimSpace(header[i])
		if header[i] != "" && slices.ContainsFunc(header[:i], func(h string) bool { return SameName(h, header[i]) }) {
			return nil, Errorf(path, skipped+1, "two columns are named %q; rename or remove one", header[i])
		}
	}
	var records []Record
	for {
		start := r.InputOffset()
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		}
		if err != nil {
			return nil, Errorf(path, 0, "%w", err)
		}
		line, _ := r.FieldPos(0)
		if swallowsLines(text[start:r.InputOffset()], comma) {
			return nil, Errorf(path, skipped+line, "a quote opens here and is not closed, which would swallow the next rows; close it")
		}
		if !blank(cells) && !slices.Equal(cells, header) {
			records = append(records, rowRecord(skipped+line, header, cells, comma))
		}
	}
}

func newCSVReader(text string, comma rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = comma, -1, true, comma != '\t'
	return r
}

// swallowsLines reports whether a row spans several lines without being quoted by the rules.
func swallowsLines(row string, comma rune) bool {
	if !strings.Contains(strings.TrimSpace(row), "\n") {
		return false
	}
	strict := newCSVReader(row, comma)
	strict.LazyQuotes = false
	_, err := strict.Read()
	return err != nil
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(c string) bool { return strings.TrimSpace(c) != "" })
}

func rowRecord(line int, header, cells []string, comma rune) Record {
	if len(cells) > len(header) && !blank(cells[len(header):]) {
		return Record{Line: line, Err: fmt.Errorf("%d cells under a header of %d; quote any text that holds %q", len(cells), len(header), comma)}
	}
	r := Record{Line: line, Cells: true, Fields: make([]Field, len(header))}
	for i, name := range header {
		r.Fields[i] = Field{name, gjson.Result{Type: gjson.String}}
		if i < len(cells) {
			r.Fields[i].Value.Str = unguardFormula(cells[i])
		}
	}
	return r
}

// findHeader picks, among the first lines and the possible separators, the pair that names the most
// of the columns. It returns the text from that line on, and the number of lines before it.
func findHeader(text string, columns []string) (rest string, skipped int, comma rune) {
	rest, comma = text, ','
	best, number, offset := 0, 0, 0
	for line := range strings.Lines(text) {
		for _, c := range ",\t;|" {
			cells, _ := newCSVReader(line[:min(len(line), 1<<16)], c).Read() // a line that cannot be read names no column
			if fit := headerFit(cells, columns); fit > best {
				best, rest, skipped, comma = fit, text[offset:], number, c
			}
		}
		offset += len(line)
		if number++; number == 30 || best > 2*namedWeight {
			break
		}
	}
	return rest, skipped, comma
}

const namedWeight = 1000

// headerFit counts the columns that the cells name, and breaks ties by the number of cells.
func headerFit(cells, columns []string) int {
	fit, filled := 0, 0
	for _, cell := range cells {
		if slices.ContainsFunc(columns, func(c string) bool { return SameName(cell, c) }) {
			fit += namedWeight
		}
		if strings.TrimSpace(cell) != "" {
			filled++
		}
	}
	if fit == 0 {
		return min(filled, 2)
	}
	return fit + min(filled, namedWeight-1)
}

// GuardFormula puts an apostrophe before text that a spreadsheet would run as a formula.
// [ReadRecords] takes it off again.
func GuardFormula(cell string) string {
	if isFormula(cell) {
		return "'" + cell
	}
	return cell
}

func unguardFormula(cell string) string {
	if strings.HasPrefix(cell, "'") && isFormula(cell[1:]) {
		return cell[1:]
	}
	return cell
}

func isFormula(cell string) bool {
	body := strings.TrimLeft(cell, "' ")
	if body == "" || !strings.ContainsRune("=+-@\t\r", rune(body[0])) {
		return false
	}
	_, err := strconv.ParseFloat(cell, 64)
	return err != nil
}

func writeCSV(w io.Writer, columns []string, rows [][]gjson.Result) error {
	out := csv.NewWriter(w)
	cells := lists.Map(columns, GuardFormula)
	if err := out.Write(cells); err != nil {
		return err
	}
	for _, row := range rows {
		for i, v := range row {
			cells[i] = GuardFormula(Text(v))
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
