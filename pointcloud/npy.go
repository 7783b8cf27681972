package pointcloud

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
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

// TypedArray is an [Array] that knows how its numbers are stored, and so can be written back.
type TypedArray struct {
	Shape  []int
	Values []float64
	Type   string // in NumPy's letters, without the byte order: "f4", "i8"
}

const (
	maxArrayValues = 1_000_000_000
	// Beyond freeValues, a gzipped array may have maxPacking values for each byte of its file.
	freeValues = 25_000_000
	maxPacking = 25
)

// ReadNPY reads a .npy file, plain or gzip, of integers, floats or booleans, in either byte order
// and in C or Fortran order. Pickled objects are refused, never loaded.
func ReadNPY(path string) (Array, error) {
	a, err := ReadTypedNPY(path)
	return Array{a.Shape, a.Values}, err
}

// ReadTypedNPY is like [ReadNPY], and keeps the type.
func ReadTypedNPY(path string) (TypedArray, error) {
	var a TypedArray
	most := int64(maxArrayValues)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		most = max(freeValues, maxPacking*info.Size())
	}
	if err := withInput(path, func(in *bufio.Reader, size int64) error { return a.decode(in, size, most) }); err != nil {
		return TypedArray{}, err
	}
	return a, nil
}

// numericType matches the dtypes that we read. Its groups are the byte order and the type.
var numericType = regexp.MustCompile(`^['"]?([<>|=]?)([iu][1248]|f[248]|b1)['"]?$`)

// decode reads a file of size bytes; size is -1 if unknown, and then the file may have at most so many values.
func (a *TypedArray) decode(in *bufio.Reader, size, most int64) error {
	h, err := readNPYHeader(in)
	if err != nil {
		return err
	}
	count := 1.0
	for _, n := range h.Descr.Shape {
		count *= float64(n)
	}
	if size < 0 && count > float64(most) && count <= maxArrayValues {
		return fmt.Errorf("shape %v is outside the limit of %d values for a gzipped file of this size; if it is the right file, unpack it", h.Descr.Shape, most)
	}
	return a.decodeValues(in, size, h.Descr.Type, h.Descr.Shape, h.Descr.Fortran)
}

// DecodeArray reads an array from its bare bytes. The dtype is written as NumPy writes it: "<f4".
func DecodeArray(data []byte, dtype string, shape []int, fortran bool) (TypedArray, error) {
	in := buffers.Get().(*bufio.Reader)
	defer buffers.Put(in)
	in.Reset(bytes.NewReader(data))
	defer in.Reset(nil)
	var a TypedArray
	err := a.decodeValues(in, int64(len(data)), dtype, shape, fortran)
	return a, err
}

// numpyScalar returns the scalar for an [TypedArray.Type].
func numpyScalar(name string) scalar {
	if name == "b1" {
		name = "u1"
	}
	return scalar{size: int(name[1] - '0'), kind: name[0]}
}

func (a *TypedArray) decodeValues(in *bufio.Reader, size int64, descr string, shape []int, fortran bool) error {
	dtype := numericType.FindStringSubmatch(descr)
	if dtype == nil {
		return fmt.Errorf("dtype %.60s is not a plain number; save an array of integers or floats", descr)
	}
	stored := numpyScalar(dtype[2])
	rows := rowReader{in: in, order: binary.LittleEndian}
	if dtype[1] == ">" {
		rows.order = binary.BigEndian
	}
	a.Shape, a.Type = shape, dtype[2]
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
	if fortran {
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

// Encode returns the values as little-endian bytes in C order, and their type. That is the array's own,
// except that half precision becomes single. It is an error if an integer type cannot hold a value.
func (a TypedArray) Encode() (dtype string, data []byte, err error) {
	if dtype = a.Type; dtype == "f2" {
		dtype = "f4"
	}
	if len(dtype) != 2 || !numericType.MatchString(dtype) {
		return "", nil, fmt.Errorf("%q is not a type of number, such as f4", dtype)
	}
	stored := numpyScalar(dtype)
	data = make([]byte, 0, len(a.Values)*stored.size)
	for _, v := range a.Values {
		if !stored.holds(v) {
			return "", nil, fmt.Errorf("the type %s cannot hold %v; save the source with a wider one", dtype, v)
		}
		data = stored.encode(data, v, binary.LittleEndian)
	}
	return dtype, data, nil
}
