package fileio

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

// parseJSON reads JSON lines, or a run of JSON values in which a list stands for its elements.
func parseJSON(path, text string) ([]Record, error) {
	text, err := standardJSON(path, text)
	if err != nil {
		return nil, err
	}
	if gjson.Valid(text) {
		return appendValue(nil, text, 1), nil
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "[") && mostlyJSONLines(text) {
		if strings.Count(text, "\n") > MaxRecords {
			return nil, Errorf(path, 0, "%w", errTooManyRecords)
		}
		return parseLines(text), nil
	}
	var records []Record
	line, offset := 1, 0
	for dec := json.NewDecoder(strings.NewReader(text)); ; {
		var skipped json.RawMessage
		err := dec.Decode(&skipped)
		if errors.Is(err, io.EOF) {
			return records, nil
		}
		if err != nil {
			return nil, syntaxError(path, text[offset:], line)
		}
		if first := skipped[0]; first != '{' && first != '[' {
			return nil, syntaxError(path, text, 1)
		}
		end := int(dec.InputOffset())
		records = appendValue(records, text[offset:end], line)
		line, offset = line+strings.Count(text[offset:end], "\n"), end
	}
}

// syntaxError locates the fault in text, which starts on the given line.
func syntaxError(path, text string, line int) error {
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	end := len(text)
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		end = min(int(e.Offset), end)
	}
	before := strings.TrimRight(text[:end], "\r\n")
	line += strings.Count(before, "\n")
	if errors.Is(json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF) {
		return Errorf(path, line, "the JSON is cut short; write or fetch the file again")
	}
	column := len(before) - strings.LastIndexByte(before, '\n') - 1
	return Errorf(path, line, "not valid JSON at column %d (%w); mend it there", column, err)
}

// appendValue appends the valid JSON value in text, or a list's elements. The text starts on line.
func appendValue(records []Record, text string, line int) []Record {
	trimmed := strings.TrimLeft(text, " \t\r\n")
	line += strings.Count(text[:len(text)-len(trimmed)], "\n")
	v := gjson.Parse(trimmed)
	if !v.IsArray() {
		return append(records, NewRecord(line, v))
	}
	seen := 0
	var fields slab
	records = slices.Grow(records, min(strings.Count(trimmed, "{"), len(trimmed)/64))
	v.ForEach(func(_, element gjson.Result) bool {
		line += strings.Count(trimmed[seen:element.Index], "\n")
		seen = element.Index
		records = append(records, fields.record(line, element))
		return true
	})
	return records
}

// mostlyJSONLines tells JSON lines, a few of them perhaps broken, from one indented document.
func mostlyJSONLines(text string) bool {
	whole, lines := 0, 0
	for line := range strings.Lines(text) {
		switch line = strings.TrimSuffix(trimLine(line), ","); {
		case line == "":
			continue
		case lines == 0 && (line == "{" || strings.HasSuffix(line, "[") && !strings.Contains(line, "}")):
			return false
		case line[0] == '{' && line[len(line)-1] == '}':
			whole++
		}
		if lines++; lines == 50 {
			break
		}
	}
	return lines > 1 && 2*whole >= lines
}

func parseLines(text string) []Record {
	records := make([]Record, 0, min(strings.Count(text, "\n")+1, len(text)/32))
	number := 0
	var fields slab
	for line := range strings.Lines(text) {
		number++
		switch line = strings.TrimSuffix(trimLine(line), ","); {
		case line == "":
		case gjson.Valid(line):
			records = append(records, fields.record(number, gjson.Parse(line)))
		default:
			err := json.Unmarshal([]byte(line), new(json.RawMessage))
			records = append(records, Record{Line: number, Err: fmt.Errorf("not valid JSON (%w)", err)})
		}
	}
	return records
}

// A slab holds the fields of many records, which spares an allocation for each.
type slab []Field

func (s *slab) record(line int, v gjson.Result) Record {
	if !v.IsObject() {
		return Record{Line: line, Raw: v.Raw}
	}
	if cap(*s) < 6 {
		*s = make(slab, 0, 256)
	}
	fields := *s
	v.ForEach(func(key, value gjson.Result) bool {
		fields = append(fields, Field{key.Str, value})
		return true
	})
	*s = fields[len(fields):]
	return Record{Line: line, Raw: v.Raw, Fields: slices.Clip(fields)}
}

// trimLine also drops the byte-order mark that joining two files leaves inside the result.
func trimLine(line string) string {
	return strings.TrimSpace(strings.TrimPrefix(line, byteOrderMark))
}

// CheckJSON refuses JSON that is past the limits, for readers that decode it themselves.
func CheckJSON(path string, text []byte) error {
	_, err := standardJSON(path, unsafe.String(unsafe.SliceData(text), len(text)))
	return err
}

// standardJSON turns the NaN and Infinity that Python writes into null. It refuses JSON that is past the limits.
func standardJSON(path, text string) (clean string, err error) {
	var out strings.Builder
	var count jsonCount
	copied, inList := 0, strings.HasPrefix(strings.TrimSpace(text), "[")
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = endOfString(text, i)
		case '{', '[':
			if !inList && text[i] == '{' && i > 0 && text[i-1] == '\n' && !continues(text[:i]) {
				count.depth = 0 // a new line of JSONL: forget what a torn one left open
			}
			err = count.open()
		case ',':
			err = count.entry()
		case '}', ']':
			count.depth = max(count.depth-1, 0)
		case 'N', 'I', '-':
			for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
				if strings.HasPrefix(text[i:], word) {
					out.WriteString(text[copied:i] + "null")
					copied = i + len(word)
					i = copied - 1
					break
				}
			}
		}
		if err != nil {
			return "", Errorf(path, 1+strings.Count(text[:i], "\n"), "%w", err)
		}
	}
	if copied == 0 {
		return text, nil
	}
	out.WriteString(text[copied:])
	return out.String(), nil
}

// continues reports whether valid JSON could go on with a value after text.
func continues(text string) bool {
	text = strings.TrimRight(text, " \t\r\n")
	return text != "" && strings.IndexByte(":,[", text[len(text)-1]) >= 0
}

// endOfString returns the index of the quote that closes the string opened at start. A string that
// is never closed ends with its line.
func endOfString(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			if i+1 < len(text) && text[i+1] != '\n' {
				i++
			}
		case '"', '\n':
			return i
		}
	}
	return len(text)
}
