package scannet

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// Keys of the .txt file that do not go to Scan.Meta.
const (
	alignmentKey = "axisAlignment"
	typeKey      = "sceneType"
	versionKey   = "sceneprobeVersion"
)

// readMeta fills in Type, Alignment and Meta from a file of "key = value" lines.
func (s *Scan) readMeta(path string) error {
	text, err := fileio.ReadShortText(path)
	if err != nil {
		return err
	}
	s.Meta = map[string]string{}
	pairs := 0
	for i, line := range strings.Split(string(text), "\n") {
		key, value, found := strings.Cut(line, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if found {
			pairs++
		}
		switch {
		case strings.HasPrefix(strings.ToLower(key), strings.ToLower(alignmentKey)):
			if s.Alignment, err = parseAlignment(value); err != nil {
				return fileio.Errorf(path, i+1, "%s %v; download the file again", alignmentKey, err)
			}
		case strings.EqualFold(key, typeKey):
			s.Type = value
		case found && key != versionKey:
			s.Meta[key] = value
		}
	}
	if pairs == 0 {
		return fmt.Errorf("%s: no \"key = value\" lines; download the file again", path)
	}
	return nil
}

func parseAlignment(text string) (mgl64.Mat4, error) {
	var values []float64
	for word := range strings.FieldsSeq(text) {
		v, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return mgl64.Mat4{}, fmt.Errorf("holds %.40q, which is not a number", word)
		}
		values = append(values, v)
	}
	return affine(values)
}

// affine makes an invertible affine matrix of numbers listed row by row.
func affine(values []float64) (m mgl64.Mat4, err error) {
	if len(values) != len(m) {
		return m, fmt.Errorf("has %d numbers, not 16", len(values))
	}
	if slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }) {
		return m, errors.New("holds NaN or infinity")
	}
	m = mgl64.Mat4(values).Transpose()
	if m.Row(3).Sub(mgl64.Vec4{0, 0, 0, 1}).Len() > 1e-4 || math.Abs(m.Det()) < 1e-12 {
		return m, errors.New("is not an invertible matrix whose last row is 0 0 0 1")
	}
	return m, nil
}

// writeMeta writes the .txt file, with its keys in order.
func (s *Scan) writeMeta(w io.Writer) error {
	values := map[string]string{versionKey: "1"}
	maps.Copy(values, s.Meta)
	if s.Type != "" {
		values[typeKey] = s.Type
	}
	if s.Segments != nil || s.Alignment != (mgl64.Mat4{}) {
		var words []string
		for _, v := range s.alignment().Transpose() {
			words = append(words, strconv.FormatFloat(v, 'f', -1, 64))
		}
		values[alignmentKey] = strings.Join(words, " ")
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if _, err := fmt.Fprintf(w, "%s = %s\n", key, strings.Join(strings.Fields(values[key]), " ")); err != nil {
			return err
		}
	}
	return nil
}

// ReadMeta reads a scan's .txt file alone, and returns a Scan with only its Type, Alignment and Meta.
func ReadMeta(path string) (*Scan, error) {
	s := &Scan{}
	if err := s.readMeta(path); err != nil {
		return nil, err
	}
	return s, nil
}
