package dataset

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// readNumbers reads a short file of numbers.
func readNumbers(path string) ([]float64, error) {
	values := make([]float64, 0, 16)
	err := numberLines(path, func(_ int, row []float64) error {
		values = append(values, row...)
		return nil
	})
	return values, err
}

// numberLines passes visit the numbers of each line that has any, other than a comment. The slice is reused.
func numberLines(path string, visit func(line int, row []float64) error) error {
	text, err := fileio.ReadShortText(path)
	if err != nil {
		return err
	}
	row, number := make([]float64, 0, 8), 0
	for line := range bytes.Lines(text) {
		if number++; line[0] == '#' {
			continue
		}
		if row, err = appendNumbers(row[:0], path, number, line); err == nil && len(row) > 0 {
			err = visit(number, row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// appendNumbers parses a line's numbers, which spaces or commas divide. C's spellings of what is not finite become NaN.
func appendNumbers(values []float64, path string, number int, line []byte) ([]float64, error) {
	for word := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r <= ' ' || r == ',' }) {
		v, err := strconv.ParseFloat(string(word), 64)
		if err != nil {
			if bare := strings.ToLower(strings.TrimLeft(string(word), "+-")); !strings.HasPrefix(bare, "nan") && !strings.HasPrefix(bare, "1.#") {
				return nil, fileio.Errorf(path, number, "%.40q is not a number; export the frames again", word)
			}
			v = math.NaN()
		}
		values = append(values, v)
	}
	return values, nil
}
