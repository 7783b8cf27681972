package fileio

import (
	"fmt"
	"strings"
)

// The limits that docs/formats.md states. Each is checked before memory is spent on what passes it.
const (
	MaxSize      = 512 << 20  // bytes of a text file, after decompression
	MaxText      = 1 << 20    // bytes of one question or one reply
	MaxDepth     = 100        // levels of JSON
	MaxRecords   = 5_000_000  // lines or rows of a file, and entries of one JSON list or object
	MaxValues    = 50_000_000 // cells of a table, or values of a JSON file
	maxShortSize = 4 << 20    // bytes of a file for [ReadShortText]
	maxRowBytes  = 4 << 20    // of a line of CSV
	maxColumns   = 2_000
)

var (
	errTooDeep        = fmt.Errorf("JSON nested deeper than the limit of %d; this is not a file of records", MaxDepth)
	errTooManyRecords = fmt.Errorf("more than the limit of %d million lines or records; split the file", MaxRecords/1_000_000)
	errTooManyValues  = fmt.Errorf("more than the limit of %d million values; split the file", MaxValues/1_000_000)
)

func tooLarge(limit int64) error {
	return fmt.Errorf("larger than the limit of %d MiB; check that it is the right file, or split it", limit>>20)
}

// tooLargeToConvert is for text past half the limit, since both its copies are held at once.
func tooLargeToConvert(limit int64) error {
	return fmt.Errorf("larger than the limit of %d MiB for other text than UTF-8 with line feeds; save it so, or split it", limit>>21)
}

// CutText cuts text to at most [MaxText] bytes, between characters, and reports whether it had to.
func CutText(text string) (string, bool) {
	if len(text) <= MaxText {
		return text, false
	}
	return strings.ToValidUTF8(text[:MaxText], ""), true
}

// CheckTable refuses a table whose shape is past the limits.
func CheckTable(rows int64, columns int) error {
	switch {
	case rows > MaxRecords:
		return errTooManyRecords
	case columns > maxColumns:
		return fmt.Errorf("more than the limit of %d columns; give each record a line of its own", maxColumns)
	case rows*int64(columns) > MaxValues:
		return errTooManyValues
	}
	return nil
}

// checkLines refuses CSV with too many lines or too long a one, and returns their number.
func checkLines(path, text string) (lines int64, err error) {
	if strings.Count(text, "\n") > MaxRecords {
		return 0, Errorf(path, 0, "%w", errTooManyRecords)
	}
	for line := range strings.Lines(text) {
		if lines++; len(line) > maxRowBytes {
			return 0, Errorf(path, int(lines), "the line is longer than the limit of %d MiB; give each record a line of its own", maxRowBytes>>20)
		}
	}
	return lines, nil
}

// A jsonCount follows the nesting of JSON text, and counts its entries against the limits.
type jsonCount struct {
	depth, values int
	entries       [MaxDepth + 1]int // of the list or object that is open at each depth
}

func (c *jsonCount) open() error {
	if c.depth == MaxDepth {
		return errTooDeep
	}
	if c.depth == 0 {
		if err := c.entry(); err != nil {
			return err
		}
	}
	c.depth++
	c.entries[c.depth] = 0
	return c.entry()
}

func (c *jsonCount) entry() error {
	if c.entries[c.depth]++; c.entries[c.depth] > MaxRecords {
		return errTooManyRecords
	}
	if c.values++; c.values > MaxValues {
		return errTooManyValues
	}
	return nil
}
