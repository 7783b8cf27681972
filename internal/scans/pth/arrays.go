package pth

import (
	"fmt"
	"math"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// A name is one of the Python names that a pickle may mention.
type name string

const (
	newArray    name = "numpy.core.multiarray _reconstruct"
	newScalar   name = "numpy.core.multiarray scalar"
	fromBuffer  name = "numpy.core.numeric _frombuffer"
	arrayClass  name = "numpy ndarray"
	newType     name = "numpy dtype"
	encodeText  name = "_codecs encode"
	emptyBytes  name = "__builtin__ bytes"
	orderedDict name = "collections OrderedDict"
	newTensor   name = "torch._utils _rebuild_tensor_v2"
)

var storageTypes = map[name]string{
	"torch HalfStorage": "f2", "torch FloatStorage": "f4", "torch DoubleStorage": "f8", "torch BoolStorage": "b1", "torch ByteStorage": "u1",
	"torch CharStorage": "i1", "torch ShortStorage": "i2", "torch IntStorage": "i4", "torch LongStorage": "i8",
}

// arguments holds the least number that each function takes.
var arguments = map[name]int{newArray: 0, newScalar: 2, fromBuffer: 4, newType: 1, encodeText: 2, emptyBytes: 0, orderedDict: 0, newTensor: 4}

func (m *machine) global(module, member string) name {
	n := name(strings.Replace(module, "numpy._core.", "numpy.core.", 1) + " " + member)
	if _, ok := arguments[n]; !ok && n != arrayClass && storageTypes[n] == "" {
		m.fail(fmt.Errorf("the pickle asks for %.80q, and code is never run; save only arrays, tensors, lists and dicts", module+"."+member))
	}
	return n
}

type (
	dtype   struct{ order, kind string }
	storage struct {
		dtype string
		data  []byte
		all   *pointcloud.TypedArray
	}
	// A view is a tensor whose storage may not have been read yet.
	view struct {
		*Array
		of      *storage
		offset  int
		strides []int
	}
)

// numberBytes is the memory of a number once it is read.
const numberBytes = 8

// size returns the bytes of one stored number, and 1 for a type that is none.
func (t *dtype) size() int {
	if len(t.kind) == 2 && '1' <= t.kind[1] && t.kind[1] <= '8' {
		return int(t.kind[1] - '0')
	}
	return 1
}

// construct stands in for a call.
func (m *machine) construct(function name, args Tuple) any {
	if least, ok := arguments[function]; !ok || len(args) < least {
		m.fail(errCutShort)
		return nil
	}
	switch function {
	case newArray:
		return &Array{TypedArray: pointcloud.TypedArray{Shape: []int{0}, Type: "i1"}}
	case newType:
		return &dtype{kind: as[string](m, args[0])}
	case encodeText:
		return m.latin1(as[string](m, args[0]))
	case emptyBytes:
		return []byte{}
	case orderedDict:
		return &Dict{}
	case fromBuffer:
		return &Array{TypedArray: m.array(args[0], args[1], args[2], args[3] == "F")}
	case newScalar:
		return m.scalar(as[*dtype](m, args[0]), as[[]byte](m, args[1]))
	}
	v := view{&Array{Tensor: true}, as[*storage](m, args[0]), as[int](m, args[1]), m.sizes(args[3])}
	v.Shape, m.views = m.sizes(args[2]), append(m.views, v)
	return v.Array
}

// latin1 undoes the way in which protocol 2 stores bytes as text.
func (m *machine) latin1(text string) []byte {
	if m.fail(m.spend(len(text))); m.err != nil {
		return nil
	}
	data := make([]byte, 0, len(text))
	for _, r := range text {
		data = append(data, byte(r))
	}
	return data
}

// scalar returns a NumPy number or string as a plain one.
func (m *machine) scalar(t *dtype, data []byte) any {
	if t != nil && strings.HasPrefix(t.kind, "U") {
		codes := m.array(data, &dtype{t.order, "u4"}, Tuple{len(data) / 4}, false).Values
		return strings.TrimRight(string(lists.Map(codes, func(code float64) rune { return rune(code) })), "\x00")
	}
	switch a := m.array(data, t, Tuple{}, false); {
	case m.err != nil:
		return nil
	case a.Type[0] == 'f':
		return a.Values[0]
	default:
		return int(a.Values[0])
	}
}

// build gives an array or a dtype its state. That of a dict, which only a model's weights have, is of no use.
func (m *machine) build(target, state any) {
	parts := Items(state)
	switch target := target.(type) {
	case *Dict:
		return
	case *dtype:
		if len(parts) > 1 {
			target.order = as[string](m, parts[1])
			return
		}
	case *Array:
		if len(parts) == 5 && !target.Tensor {
			target.TypedArray = m.array(parts[4], parts[2], parts[1], parts[3] == true)
			return
		}
	}
	m.fail(errCutShort)
}

func (m *machine) sizes(value any) []int {
	tuple := as[Tuple](m, value)
	if len(tuple) > maxDimensions {
		m.fail(fmt.Errorf("an array has over %d dimensions", maxDimensions))
		return nil
	}
	return lists.Map(tuple, func(n any) int {
		size := as[int](m, n)
		if size < 0 || size > math.MaxInt32 {
			m.fail(errCutShort)
		}
		return size
	})
}

func (m *machine) array(content, kind, shape any, fortran bool) (a pointcloud.TypedArray) {
	data, _ := content.([]byte) // an array of objects has a list, and its dtype is refused below
	if text, ok := content.(string); ok && m.spend(len(text)) == nil {
		data = []byte(text) // as Python 2 wrote it
	}
	t, sizes := as[*dtype](m, kind), m.sizes(shape)
	if m.arrays++; m.arrays > maxArrays {
		m.fail(fmt.Errorf("it has over %d arrays; give one scan's file", maxArrays))
	}
	if m.err != nil {
		return a
	}
	if m.fail(m.spend(numberBytes * len(data) / t.size())); m.err != nil {
		return a
	}
	a, err := pointcloud.DecodeArray(data, fmt.Sprintf("%.1s%.8s", t.order, t.kind), sizes, fortran)
	m.fail(err)
	return a
}

// storage takes a reference to a tensor's numbers: "storage", their type, and their key in the file.
func (m *machine) storage(id Tuple) *storage {
	if len(id) < 3 || storageTypes[as[name](m, id[1])] == "" || len(as[string](m, id[2])) > 64 || m.err != nil {
		m.fail(errCutShort)
		return nil
	}
	key := id[2].(string)
	if m.storages[key] == nil {
		m.storages[key] = &storage{dtype: storageTypes[id[1].(name)]}
	}
	return m.storages[key]
}

// fill copies a tensor's numbers out of its storage, which must hold at least as many.
func (m *machine) fill(v view) error {
	if s := v.of; s.all == nil {
		all := m.array(s.data, &dtype{"<", s.dtype}, Tuple{len(s.data) / int(s.dtype[1]-'0')}, false)
		s.all = &all
	}
	if m.err != nil {
		return m.err
	}
	stored, count := v.of.all.Values, 1
	for _, n := range v.Shape {
		count = min(count*n, len(stored)+1)
	}
	if count > len(stored) || len(v.strides) != len(v.Shape) {
		return fmt.Errorf("a tensor of shape %v has only %d numbers; save it again after contiguous()", v.Shape, len(stored))
	}
	if err := m.spend(numberBytes * count); err != nil {
		return err
	}
	v.Type, v.Values = v.of.dtype, make([]float64, count)
	for i := range v.Values {
		at := v.offset
		for k, rest := len(v.Shape)-1, i; k >= 0; k-- {
			at, rest = at+rest%v.Shape[k]*v.strides[k], rest/v.Shape[k]
		}
		if at < 0 || at >= len(stored) {
			return errCutShort
		}
		v.Values[i] = stored[at]
	}
	return nil
}
