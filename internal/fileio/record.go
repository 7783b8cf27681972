package fileio

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Record is one JSON object or one row of a table. Fields are found by name, whatever their case
// and spacing: "Question ID" and "questionId" are both question_id.
type Record struct {
	Line   int     // from 1; in Parquet, the row
	Raw    string  // the JSON text; empty for a row of a table
	Err    error   // why the line could not be read; such a record has no fields
	Fields []Field // in the file's order
	Cells  bool    // from a table, where a list or an object is written as text
}

// Field is a name as the file spells it, and its value.
type Field struct {
	Name  string
	Value gjson.Result
}

// ReadRecords reads JSON lines, a JSON list, one JSON object, CSV or TSV, or Parquet, told apart by
// content. In a table, the header is the first line that names one of the columns, so a title above
// it is passed over. A broken line of JSONL or CSV comes back as a record with Err set.
func ReadRecords(path string, columns ...string) ([]Record, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return nil, err
	}
	return ParseRecords(path, data, columns...)
}

// ParseRecords is [ReadRecords] on a file's bytes, which the caller must not change afterwards.
func ParseRecords(path string, data []byte, columns ...string) ([]Record, error) {
	if IsParquet(data) {
		return parseParquet(path, data)
	}
	data, err := DecodeText(data)
	if err != nil {
		return nil, Errorf(path, 0, "%w", err)
	}
	text := withoutFence(unsafe.String(unsafe.SliceData(data), len(data)))
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, nil
	case start[0] == '<':
		return nil, Errorf(path, 0, "an HTML or XML page, not data; if it is a download, fetch the raw file")
	case start[0] == '{' || start[0] == '[' || mostlyJSONLines(text):
		return parseJSON(path, text)
	case strings.HasPrefix(start, "//") || strings.HasPrefix(start, "/*"):
		return nil, Errorf(path, 0, "starts with a comment, which JSON does not allow; remove it")
	case bytes.IndexByte(data, 0) >= 0:
		return nil, Errorf(path, 0, "a binary file, where JSON, JSONL, CSV or Parquet was expected")
	}
	return parseDelimited(path, text, columns)
}

// withoutFence drops the Markdown code fence around text copied from a chat. Lines keep their numbers.
func withoutFence(text string) string {
	body, closed := strings.CutSuffix(strings.TrimSpace(text), "\n```")
	if start := strings.IndexByte(body, '\n'); closed && start > 0 && strings.HasPrefix(text, "```") {
		return body[start:]
	}
	return text
}

// NewRecord makes a record of a JSON value found within another record.
func NewRecord(line int, v gjson.Result) Record {
	fields := make(slab, 0, 6)
	return fields.record(line, v)
}

// Children returns the elements of a list, or the values of an object, that lies within the record.
// Each has its own line. The keys are an object's.
func (r *Record) Children(v gjson.Result) (keys []string, children []Record) {
	line, rest := r.Line, r.Raw
	v.ForEach(func(key, value gjson.Result) bool {
		if at := strings.Index(rest, value.Raw); at >= 0 {
			line, rest = line+strings.Count(rest[:at], "\n"), rest[at:]
		}
		keys, children = append(keys, key.Str), append(children, NewRecord(line, value))
		return true
	})
	return keys, children
}

// Set puts a text field before the others.
func (r *Record) Set(name, text string) {
	r.Fields = slices.Insert(r.Fields, 0, Field{name, gjson.Result{Type: gjson.String, Str: text}})
}

// Get returns the value of the first of the names that the record has.
func (r *Record) Get(names ...string) gjson.Result {
	for _, name := range names {
		for i := range r.Fields {
			if field := r.Fields[i].Name; !startApart(field, name) && SameName(field, name) {
				return r.Fields[i].Value
			}
		}
	}
	return gjson.Result{}
}

// Has reports whether the record has a field with any of the names, even a null one.
func (r *Record) Has(names ...string) bool { return r.Get(names...).Exists() }

// Text returns a field as text. See [Text].
func (r *Record) Text(names ...string) string { return Text(r.Get(names...)) }

// ID returns a field as text without the spaces around it.
func (r *Record) ID(names ...string) string { return strings.TrimSpace(r.Text(names...)) }

// Ints returns a field that holds a list of whole numbers, or just one.
func (r *Record) Ints(names ...string) ([]int, error) {
	var numbers []int
	for _, text := range r.Texts(names...) {
		n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(text), ".0"))
		if err != nil {
			return nil, fmt.Errorf("%q holds %q; it must be a list of whole numbers", names[0], text)
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

// Mark returns a field that holds a judge's mark from 1 to 5, or 0 where it is absent or empty.
func (r *Record) Mark(name string) (int, error) {
	text := strings.TrimSuffix(r.ID(name), ".0")
	if text == "" {
		return 0, nil
	}
	mark, err := strconv.Atoi(text)
	if err != nil || mark < 1 || mark > 5 {
		return 0, fmt.Errorf("%q holds %.40q; it must be a whole mark from 1 to 5, or empty where there is none", name, text)
	}
	return mark, nil
}

// JSON returns the record as a JSON object. The cells of a CSV row are strings in it.
func (r *Record) JSON() []byte {
	if r.Raw != "" {
		return []byte(r.Raw)
	}
	out := []byte{'{'}
	for i, f := range r.Fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(gjson.AppendJSONString(out, f.Name), ':')
		if f.Value.Type == gjson.String {
			out = gjson.AppendJSONString(out, f.Value.Str)
		} else {
			out = append(out, f.Value.Raw...)
		}
	}
	return append(out, '}')
}

// Names lists the record's field names, for a message.
func (r *Record) Names() string {
	names := lists.Map(r.Fields[:min(len(r.Fields), 12)], func(f Field) string { return fmt.Sprintf("%.30q", f.Name) })
	return cmp.Or(strings.Join(names, ", "), "none")
}

// Nested returns a field that should hold a list or an object. In a table's cell, it is parsed from
// JSON or from Python's way of printing a list.
func (r *Record) Nested(names ...string) gjson.Result {
	v := r.Get(names...)
	if !r.Cells || v.Type != gjson.String {
		return v
	}
	cell := strings.TrimSpace(v.Str)
	if cell == "" {
		return gjson.Result{}
	}
	if cell[0] == '[' || cell[0] == '{' || strings.HasPrefix(cell, "('") || strings.HasPrefix(cell, "array([") {
		for _, text := range []string{cell, fromPython(cell)} {
			if clean, err := standardJSON("", text); err == nil && gjson.Valid(clean) {
				return gjson.Parse(clean)
			}
		}
	}
	return v
}

// Texts returns a field that holds a list of texts, or just one. Nulls are left out.
func (r *Record) Texts(names ...string) []string {
	var texts []string
	add := func(_, v gjson.Result) bool {
		if v.Type != gjson.Null {
			texts = append(texts, Text(v))
		}
		return true
	}
	if v := r.Nested(names...); v.IsArray() {
		v.ForEach(add)
	} else {
		add(v, v)
	}
	return texts
}

// Text returns a value as text: a string as typed, null as empty, and a number as written, except
// that a whole number loses the ".0" that pandas gives it.
func Text(v gjson.Result) string {
	switch v.Type {
	case gjson.String:
		return v.Str
	case gjson.Null:
		return ""
	case gjson.Number:
		return strings.TrimSuffix(v.Raw, ".0")
	}
	return v.Raw
}

// SameName reports whether two field names are equal, case, spaces, hyphens and underscores aside.
func SameName(a, b string) bool {
	if a == "" || b == "" {
		return a == b
	}
	for a != b {
		for a != "" && b != "" && a[0] == b[0] && a[0] < utf8.RuneSelf {
			a, b = a[1:], b[1:]
		}
		a, b = strings.TrimLeftFunc(a, isSpacing), strings.TrimLeftFunc(b, isSpacing)
		x, i := utf8.DecodeRuneInString(a)
		y, j := utf8.DecodeRuneInString(b)
		if i == 0 || j == 0 || unicode.ToLower(x) != unicode.ToLower(y) {
			return i == 0 && j == 0
		}
		a, b = a[i:], b[j:]
	}
	return true
}

func isSpacing(r rune) bool { return r == '_' || r == '-' || r == '\ufeff' || unicode.IsSpace(r) }

// startApart reports whether two names start with different letters, which settles most pairs cheaply.
func startApart(a, b string) bool {
	return a != "" && b != "" && a[0]|0x20 != b[0]|0x20 && isLetter(a[0]) && isLetter(b[0])
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
