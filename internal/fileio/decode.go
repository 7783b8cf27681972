package fileio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

// ReadJSON decodes one of a dataset's files into v, and names the line of any fault.
func ReadJSON(path string, v any) error {
	text, err := ReadText(path)
	if err != nil {
		return err
	}
	return DecodeJSON(path, text, v)
}

// MaxEntries bounds the list of objects or rooms in one of a dataset's files.
const MaxEntries = 100_000

// ReadJSONList is [ReadJSON] for a file that is a list, or has one under key, of at most [MaxEntries].
// They are counted first, since a decoded entry can take thirty times the memory of its text.
func ReadJSONList(path, key string, v any) error {
	text, err := ReadText(path)
	if err != nil {
		return err
	}
	whole, entries := gjson.Parse(unsafe.String(unsafe.SliceData(text), len(text))), int64(0)
	if whole.IsArray() {
		entries = whole.Get("#").Int()
	} else {
		for name, list := range whole.ForEach {
			if strings.EqualFold(name.Str, key) {
				entries += list.Get("#").Int()
			}
		}
	}
	if entries > MaxEntries {
		return Errorf(path, 0, "lists more than the limit of %d entries; check that it is the right file, or split it", MaxEntries)
	}
	return DecodeJSON(path, text, v)
}

// DecodeJSON is [ReadJSON] on the file's text.
func DecodeJSON(path string, text []byte, v any) error {
	if bytes.Count(text, []byte(",")) > MaxValues {
		return Errorf(path, 0, "more than the limit of %d million values; use a coarser mesh, or split the file", MaxValues/1_000_000)
	}
	err := json.Unmarshal(text, v)
	if err == nil {
		return nil
	}
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = wrong.Offset, fmt.Errorf("unexpected %s in %s", wrong.Value, cmp.Or(wrong.Field, "place of an object"))
	} else {
		return Errorf(path, 0, "%v; download the file again", err)
	}
	line := 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n"))
	return Errorf(path, line, "%v; download the file again", err)
}
