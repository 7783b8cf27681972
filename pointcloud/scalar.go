package pointcloud

import (
	"encoding/binary"
	"math"
)

// scalar is one of PLY's number types. The zero value is no type.
type scalar struct {
	name string // as we write it
	size int    // in bytes
	kind byte   // 'i' signed, 'u' unsigned or 'f' floating-point, as in NumPy
}

var (
	scalarUchar  = scalar{"uchar", 1, 'u'}
	scalarInt    = scalar{"int", 4, 'i'}
	scalarFloat  = scalar{"float", 4, 'f'}
	scalarDouble = scalar{"double", 8, 'f'}
)

// scalars holds every spelling. The 64-bit integers are not in the specification, but Python
// exporters write them.
var scalars = map[string]scalar{
	"char": {"char", 1, 'i'}, "int8": {"char", 1, 'i'},
	"uchar": scalarUchar, "uint8": scalarUchar,
	"short": {"short", 2, 'i'}, "int16": {"short", 2, 'i'},
	"ushort": {"ushort", 2, 'u'}, "uint16": {"ushort", 2, 'u'},
	"int": scalarInt, "int32": scalarInt,
	"uint": {"uint", 4, 'u'}, "uint32": {"uint", 4, 'u'},
	"int64": {"int64", 8, 'i'}, "uint64": {"uint64", 8, 'u'},
	"float": scalarFloat, "float32": scalarFloat,
	"double": scalarDouble, "float64": scalarDouble,
}

// decode returns the number at the start of b.
func (s scalar) decode(b []byte, order binary.ByteOrder) float64 {
	var bits uint64
	switch s.size {
	case 1:
		bits = uint64(b[0])
	case 2:
		bits = uint64(order.Uint16(b))
	case 4:
		bits = uint64(order.Uint32(b))
	default:
		bits = order.Uint64(b)
	}
	switch {
	case s.kind == 'u':
		return float64(bits)
	case s.kind == 'i':
		unused := 64 - 8*s.size
		return float64(int64(bits<<unused) >> unused)
	case s.size == 2:
		return halfFloat(bits)
	case s.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// appendEvery appends the numbers that start at every stride bytes of b.
func (s scalar) appendEvery(values []float64, b []byte, stride int, order binary.ByteOrder) []float64 {
	for at := 0; at < len(b); at += stride {
		values = append(values, s.decode(b[at:], order))
	}
	return values
}

// halfFloat decodes IEEE 754 binary16, which NumPy has and PLY does not.
func halfFloat(bits uint64) float64 {
	sign := 1 - 2*float64(bits>>15)
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return sign * math.Inf(1)
	}
	return math.NaN()
}

// encode appends v, which the type must hold.
func (s scalar) encode(b []byte, v float64, order binary.AppendByteOrder) []byte {
	var bits uint64
	switch {
	case s.kind == 'u':
		bits = uint64(v)
	case s.kind == 'i':
		bits = uint64(int64(v))
	case s.size == 4:
		bits = uint64(math.Float32bits(float32(v)))
	default:
		bits = math.Float64bits(v)
	}
	switch s.size {
	case 1:
		return append(b, byte(bits))
	case 2:
		return order.AppendUint16(b, uint16(bits))
	case 4:
		return order.AppendUint32(b, uint32(bits))
	}
	return order.AppendUint64(b, bits)
}

// holds reports whether v is a value of the type. A floating-point type holds any number.
func (s scalar) holds(v float64) bool {
	if s.kind == 'f' {
		return true
	}
	low, end := 0.0, math.Ldexp(1, 8*s.size)
	if s.kind == 'i' {
		low, end = -end/2, end/2
	}
	return v == math.Trunc(v) && low <= v && v < end
}
