package pointcloud

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// rowReader reads the rows of a PLY file in any encoding.
type rowReader struct {
	in     *bufio.Reader
	order  binary.ByteOrder // nil for ASCII
	lines  *bufio.Scanner   // ASCII only
	rest   []byte           // what is unread of the current line
	values []float64        // the current row, by field; a list gives its length
	list   []float64        // the current row's vertex indices, if it is a face
}

const maxLineBytes = 16 << 20

func newRowReader(in *bufio.Reader, encoding Encoding) *rowReader {
	r := &rowReader{in: in}
	switch encoding {
	case LittleEndian:
		r.order = binary.LittleEndian
	case BigEndian:
		r.order = binary.BigEndian
	case ASCII:
		r.lines = bufio.NewScanner(in)
		r.lines.Buffer(nil, maxLineBytes)
		r.lines.Split(splitLines)
	}
	return r
}

// splitLines ends a line at CR or LF. The empty line inside a CRLF is skipped like any other.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 {
		return i + 1, data[:i], nil
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// each reads the rows of e, calling use after each one.
func (r *rowReader) each(e *element, use func() error) error {
	if len(e.fields) == 0 {
		return nil
	}
	corners := e.corners()
	for row := range e.count {
		err := r.next(e, corners)
		if err == nil {
			err = use()
		}
		if err != nil {
			return rowError(e, row, err)
		}
	}
	return nil
}

// blockRows is the most rows in a block, so that their points stay in a core's first-level cache.
const blockRows = 512

// blocks reads count binary rows of stride bytes, calling use with some whole rows at a time. It
// returns how many it read.
func (r *rowReader) blocks(count, stride int, use func(block []byte)) (done int, err error) {
	for done < count {
		n := min(count-done, max(r.in.Buffered()/stride, 1), blockRows)
		block, err := r.in.Peek(n * stride)
		if err != nil {
			return done, err
		}
		use(block)
		_, _ = r.in.Discard(len(block)) // cannot fail: the bytes are buffered
		done += n
	}
	return done, nil
}

func rowError(e *element, row int, err error) error {
	return fmt.Errorf("element %.40q, row %d of %d: %w", e.name, row+1, e.count, cutShort(err))
}

// next reads one row, keeping the items of the list at position keep.
func (r *rowReader) next(e *element, keep int) error {
	r.values, r.list = r.values[:0], r.list[:0]
	if err := r.startLine(); err != nil {
		return err
	}
	for i := range e.fields {
		f := &e.fields[i]
		var v float64
		var err error
		if f.isList() {
			v, err = r.readList(f, i == keep)
		} else {
			v, err = r.number(f.value)
		}
		if err != nil {
			return fmt.Errorf("property %.40q: %w", f.name, err)
		}
		r.values = append(r.values, v)
	}
	if len(r.rest) > 0 {
		return errors.New("the row has more values than the header declares; correct the header")
	}
	return nil
}

func (r *rowReader) startLine() error {
	for r.lines != nil && len(r.rest) == 0 {
		if !r.lines.Scan() {
			if errors.Is(r.lines.Err(), bufio.ErrTooLong) {
				return fmt.Errorf("the line is longer than the limit of %d MiB; give each row a line of its own", maxLineBytes>>20)
			}
			return cmp.Or(r.lines.Err(), io.EOF)
		}
		r.rest = bytes.TrimSpace(r.lines.Bytes())
	}
	return nil
}

// readList reads a list and returns its length.
func (r *rowReader) readList(f *field, keep bool) (float64, error) {
	n, err := r.number(f.length)
	if err != nil {
		return 0, err
	}
	if !scalarInt.holds(n) || n < 0 || n > maxListLength {
		return 0, fmt.Errorf("a list claims %v items; the length must be from 0 to %d", n, maxListLength)
	}
	if r.order != nil && !keep {
		_, err := r.in.Discard(int(n) * f.value.size)
		return n, err
	}
	for range int(n) {
		v, err := r.number(f.value)
		if err != nil {
			return 0, err
		}
		if keep {
			r.list = append(r.list, v)
		}
	}
	return n, nil
}

func (r *rowReader) number(s scalar) (float64, error) {
	if r.order == nil {
		return r.word(s)
	}
	b, err := r.in.Peek(s.size)
	if err != nil {
		return 0, err
	}
	v := s.decode(b, r.order)
	_, err = r.in.Discard(s.size)
	return v, err
}

// word parses the next number on the line, at the precision of its declared type.
func (r *rowReader) word(s scalar) (float64, error) {
	if len(r.rest) == 0 {
		return 0, errors.New("the row has fewer values than the header declares; the file may be cut short")
	}
	end := 1
	for end < len(r.rest) && r.rest[end] > ' ' {
		end++
	}
	word := r.rest[:end]
	r.rest = bytes.TrimSpace(r.rest[end:])
	bits := 64
	if s == scalarFloat {
		bits = 32
	}
	v, err := strconv.ParseFloat(string(word), bits)
	if err != nil || !s.holds(v) {
		return 0, fmt.Errorf("%.40q is not a number of type %s; correct the value or the header", word, s.name)
	}
	return v, nil
}
