package pointcloud

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
)

// Array is a NumPy array of numbers.
type Array struct {
	Shape  []int
	Values []float64 // in C order: the last index varies fastest
}

const maxArrayValues = 1_000_000_000

// ReadNPY reads a .npy file, plain or gzip, of integers, floats or booleans, in either byte order
// and in C or Fortran order. Pickled objects are refused, never loaded.
func ReadNPY(path string) (Array, error) {
	var a Array
	if err := withInput(path, a.decode); err != nil {
		return Array{}, err
	}
	return a, nil
}

// numericType matches the dtypes that we read. Its groups are the byte order and the type.
var numericType = regexp.MustCompile(`^['"]?([<>|=]?)([iu][1248]|f[248]|b1)['"]?$`)

// decode reads a file of size bytes; size is -1 if unknown.
func (a *Array) decode(in *bufio.Reader, size int64) error {
	h, err := readNPYHeader(in)
	if err != nil {
		return err
	}
	dtype := numericType.FindStringSubmatch(h.Descr.Type)
	if dtype == nil {
		return fmt.Errorf("dtype %.60s is not a plain number; save an array of integers or floats", h.Descr.Type)
	}
	stored := scalar{size: int(dtype[2][1] - '0'), kind: dtype[2][0]}
	if stored.kind == 'b' {
		stored.kind = 'u'
	}
	rows := rowReader{in: in, order: binary.LittleEndian}
	if dtype[1] == ">" {
		rows.order = binary.BigEndian
	}
	a.Shape = h.Descr.Shape
	count := 1
	for _, n := range a.Shape {
		if n < 0 || n > maxArrayValues/max(count, 1) {
			return fmt.Errorf("shape %v is outside the limit of %d values", a.Shape, maxArrayValues)
		}
		count *= n
	}
	a.Values = make([]float64, 0, min(int64(count), max(size, 0)/int64(stored.size)))
	done, err := rows.blocks(count, stored.size, func(block []byte) { a.Values = stored.appendEvery(a.Values, block, stored.size, rows.order) })
	if err != nil {
		return fmt.Errorf("value %d of %d: %w", done+1, count, cutShort(err))
	}
	if h.Descr.Fortran {
		a.Values = fromFortran(a.Values, a.Shape)
	}
	return nil
}

// readNPYHeader guards npyio, which trusts the header's stated length and panics on a garbled one.
func readNPYHeader(in *bufio.Reader) (h npy.Header, err error) {
	garbled := errors.New("the NumPy header is garbled or cut short; save the array again")
	if !startsWith(in, "\x93NUMPY") {
		return h, errors.New("not a NumPy .npy file; save the array with numpy.save")
	}
	start, err := in.Peek(12)
	if err != nil || start[6] > 1 && binary.LittleEndian.Uint32(start[8:]) > maxHeaderBytes {
		return h, garbled
	}
	var source io.Reader = in
	switch major := start[6]; {
	case major > 3:
		return h, fmt.Errorf("NPY version %d.%d is newer than this reader, which knows 1.0 to 3.0; save the array with numpy.save", major, start[7])
	case major == 3: // it is version 2 with a header in UTF-8, which npyio does not know
		_, _ = in.Discard(7) // they were peeked
		source = io.MultiReader(strings.NewReader("\x93NUMPY\x02"), in)
	}
	defer func() {
		if recover() != nil {
			err = garbled
		}
	}()
	r, err := npy.NewReader(source)
	if err != nil {
		return h, fmt.Errorf("%w (%w)", garbled, err)
	}
	return r.Header, nil
}

// fromFortran reorders values whose first index varies fastest.
func fromFortran(values []float64, shape []int) []float64 {
	shape = slices.DeleteFunc(slices.Clone(shape), func(n int) bool { return n == 1 })
	ordered := make([]float64, len(values))
	for from, v := range values {
		to := 0
		for _, n := range shape {
			to, from = to*n+from%n, from/n
		}
		ordered[to] = v
	}
	return ordered
}
