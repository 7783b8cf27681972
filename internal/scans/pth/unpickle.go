package pth

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// Pickle's opcodes, named as in Python's pickletools.
const (
	opMark            = '('
	opEmptyTuple      = ')'
	opStop            = '.'
	opBinBytes        = 'B'
	opShortBinBytes   = 'C'
	opBinFloat        = 'G'
	opBinInt          = 'J'
	opBinInt1         = 'K'
	opBinInt2         = 'M'
	opNone            = 'N'
	opBinPersID       = 'Q'
	opReduce          = 'R'
	opBinString       = 'T'
	opShortBinString  = 'U'
	opBinUnicode      = 'X'
	opEmptyList       = ']'
	opAppend          = 'a'
	opBuild           = 'b'
	opGlobal          = 'c'
	opAppends         = 'e'
	opBinGet          = 'h'
	opLongBinGet      = 'j'
	opBinPut          = 'q'
	opLongBinPut      = 'r'
	opSetItem         = 's'
	opTuple           = 't'
	opSetItems        = 'u'
	opEmptyDict       = '}'
	opProto           = 0x80
	opTuple1          = 0x85
	opTuple2          = 0x86
	opTuple3          = 0x87
	opNewTrue         = 0x88
	opNewFalse        = 0x89
	opLong1           = 0x8a
	opShortBinUnicode = 0x8c
	opStackGlobal     = 0x93
	opMemoize         = 0x94
	opFrame           = 0x95
	opByteArray8      = 0x96
)

// A machine builds the values of a file's pickles. After its first error it does nothing more.
type machine struct {
	in    []byte
	stack []any
	marks []int
	memo  map[int]any
	err   error

	steps, arrays int
	budget        int // bytes that may yet be unpacked or decoded
	storages      map[string]*storage
	views         []view
}

func (m *machine) fail(err error) { m.err = cmp.Or(m.err, err) }

func (m *machine) spend(size int) error {
	if size > m.budget {
		return fmt.Errorf("it would take over %d times its size in memory; save it with torch.save alone, and do not compress it", maxGrowth)
	}
	m.budget -= size
	return nil
}

func (m *machine) take(n int) (taken []byte) {
	if n < 0 || n > len(m.in) {
		m.fail(errCutShort)
		return nil
	}
	taken, m.in = m.in[:n], m.in[n:]
	return taken
}

// number reads an unsigned little-endian integer.
func (m *machine) number(size int) (n int) {
	for i, b := range m.take(size) {
		n |= int(b) << (8 * i)
	}
	return n
}

func (m *machine) line() string {
	text := m.take(bytes.IndexByte(m.in, '\n'))
	m.take(1)
	return string(text)
}

func (m *machine) push(value any) { m.stack = append(m.stack, value) }

// pop removes the last n values. If there are too few, it fails and returns nils.
func (m *machine) pop(n int) Tuple {
	rest := len(m.stack) - n
	if n < 0 || rest < 0 {
		m.fail(errCutShort)
		return make(Tuple, max(n, 0))
	}
	values := slices.Clone(m.stack[rest:])
	m.stack = m.stack[:rest]
	return values
}

func (m *machine) popToMark() Tuple {
	if len(m.marks) == 0 {
		return m.pop(-1)
	}
	mark := m.marks[len(m.marks)-1]
	m.marks = m.marks[:len(m.marks)-1]
	return m.pop(len(m.stack) - mark)
}

func (m *machine) top() any {
	value := m.pop(1)[0]
	m.push(value)
	return value
}

// run reads one pickle.
func (m *machine) run() (any, error) {
	m.stack, m.marks, m.memo = nil, nil, map[int]any{}
	for m.err == nil {
		if m.steps++; m.steps > maxSteps {
			return nil, fmt.Errorf("the pickle has over %d steps; save points as arrays, not as lists", maxSteps)
		}
		op := m.number(1)
		if op == opStop {
			value := m.pop(1)[0]
			return value, m.err
		}
		if value, ok := m.literal(op); ok {
			m.push(value)
		} else {
			m.step(op)
		}
	}
	return nil, m.err
}

// literal reads the value of an opcode that needs no other.
func (m *machine) literal(op int) (any, bool) {
	switch op {
	case opNone:
		return nil, true
	case opNewTrue, opNewFalse:
		return op == opNewTrue, true
	case opBinInt1:
		return m.number(1), true
	case opBinInt2:
		return m.number(2), true
	case opBinInt:
		return int(int32(m.number(4))), true
	case opLong1:
		size := m.number(1)
		if size > 8 {
			m.fail(errors.New("the pickle has an integer of over 64 bits"))
			return nil, true
		}
		return m.number(size) << (64 - 8*size) >> (64 - 8*size), true
	case opBinFloat:
		return math.Float64frombits(bits.ReverseBytes64(uint64(m.number(8)))), true
	case opShortBinUnicode, opShortBinString:
		return string(m.take(m.number(1))), true
	case opBinUnicode, opBinString:
		return string(m.take(m.number(4))), true
	case opShortBinBytes:
		return m.take(m.number(1)), true
	case opBinBytes:
		return m.take(m.number(4)), true
	case opByteArray8:
		return m.take(m.number(8)), true
	case opEmptyTuple:
		return Tuple{}, true
	case opEmptyList:
		return &List{}, true
	case opEmptyDict:
		return &Dict{}, true
	case opGlobal:
		return m.global(m.line(), m.line()), true
	case opBinGet:
		return m.recall(m.number(1)), true
	case opLongBinGet:
		return m.recall(m.number(4)), true
	}
	return nil, false
}

func (m *machine) recall(key int) any {
	value, ok := m.memo[key]
	if !ok {
		m.fail(errCutShort)
	}
	return value
}

func (m *machine) step(op int) {
	switch op {
	case opProto:
		m.take(1)
	case opFrame:
		m.take(8)
	case opMark:
		m.marks = append(m.marks, len(m.stack))
	case opBinPut:
		m.memo[m.number(1)] = m.top()
	case opLongBinPut:
		m.memo[m.number(4)] = m.top()
	case opMemoize:
		m.memo[len(m.memo)] = m.top()
	case opTuple:
		m.push(m.popToMark())
	case opTuple1, opTuple2, opTuple3:
		m.push(m.pop(op - opTuple1 + 1))
	case opAppend:
		m.extend(m.pop(1))
	case opAppends:
		m.extend(m.popToMark())
	case opSetItem:
		m.update(m.pop(2))
	case opSetItems:
		m.update(m.popToMark())
	case opStackGlobal:
		names := m.pop(2)
		m.push(m.global(as[string](m, names[0]), as[string](m, names[1])))
	case opReduce:
		call := m.pop(2)
		m.push(m.construct(as[name](m, call[0]), as[Tuple](m, call[1])))
	case opBuild:
		state := m.pop(1)[0]
		m.build(m.top(), state)
	case opBinPersID:
		m.push(m.storage(as[Tuple](m, m.pop(1)[0])))
	default:
		m.fail(fmt.Errorf("the pickle has the opcode %#x, which plain data does not need; save only arrays, tensors, lists and dicts", op))
	}
}

func (m *machine) extend(items Tuple) {
	if list := as[*List](m, m.top()); list != nil {
		list.Items = append(list.Items, items...)
	}
}

func (m *machine) update(pairs Tuple) {
	dict := as[*Dict](m, m.top())
	for ; dict != nil && len(pairs) > 1; pairs = pairs[2:] {
		dict.Keys, dict.Values = append(dict.Keys, pairs[0]), append(dict.Values, pairs[1])
	}
}

// as returns a value as the type that its place calls for, or fails.
func as[T any](m *machine, value any) T {
	typed, ok := value.(T)
	if !ok {
		m.fail(errCutShort)
	}
	return typed
}
