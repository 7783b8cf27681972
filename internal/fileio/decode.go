package fileio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
)

// ReadJSON decodes one of a dataset's files into v, and names the line of any fault.
func ReadJSON(path string, v any) error {
	text, err := ReadText(path)
	if err != nil {
		return err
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
