package pth

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Save writes a value as torch.save does. It takes nil, bools, ints of 32 bits, floats, strings, and this
// package's types, none of which may hold itself.
func Save(path string, value any) error {
	return fileio.WriteFile(path, func(w io.Writer) error { return encode(w, value) })
}

// SavePickle writes a value as pickle.dump does. It takes what [Save] takes, except tensors.
func SavePickle(path string, value any) error {
	return fileio.WriteFile(path, func(w io.Writer) error {
		p := pickler{out: []byte{opProto, 2}}
		if p.put(value, op(opStop)); p.err != nil {
			return p.err
		}
		_, err := w.Write(p.out)
		return err
	})
}

func encode(w io.Writer, value any) error {
	p := pickler{out: []byte{opProto, 2}}
	if p.put(value, op(opStop)); p.err != nil {
		return p.err
	}
	names, contents := []string{"data.pkl", "version"}, append([][]byte{p.out, []byte("3\n")}, p.storages...)
	for i := range p.storages {
		names = append(names, "data/"+strconv.Itoa(i))
	}
	archive := zip.NewWriter(w)
	for i, name := range names {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: "archive/" + name, Method: zip.Store})
		if err != nil {
			return err
		}
		if _, err := member.Write(contents[i]); err != nil {
			return err
		}
	}
	return archive.Close()
}

type pickler struct {
	out      []byte
	storages [][]byte
	err      error
}

type (
	op   byte
	code []any // values and opcodes that together leave one value
)

func call(function name, args ...any) code { return code{function, Tuple(args), op(opReduce)} }

func (p *pickler) put(values ...any) {
	for _, value := range values {
		switch v := value.(type) {
		case op:
			p.out = append(p.out, byte(v))
		case code:
			p.put(v...)
		case name:
			p.out = fmt.Appendf(p.out, "%c%s\n", opGlobal, strings.Replace(string(v), " ", "\n", 1))
		case nil:
			p.put(op(opNone))
		case bool:
			p.put(lo.Ternary[op](v, opNewTrue, opNewFalse))
		case int:
			p.out = binary.LittleEndian.AppendUint32(append(p.out, opBinInt), uint32(v))
		case float64:
			p.out = binary.BigEndian.AppendUint64(append(p.out, opBinFloat), math.Float64bits(v))
		case string:
			p.out = append(binary.LittleEndian.AppendUint32(append(p.out, opBinUnicode), uint32(len(v))), v...)
		case Tuple:
			p.put(op(opMark), code(v), op(opTuple))
		case *List:
			p.put(op(opEmptyList), op(opMark), code(v.Items), op(opAppends))
		case *Dict:
			p.put(op(opEmptyDict), op(opMark), code(lo.Interleave(v.Keys, v.Values)), op(opSetItems))
		case *Array:
			p.array(v)
		default:
			p.err = fmt.Errorf("cannot save a value of the type %T", v)
		}
	}
}

func (p *pickler) array(a *Array) {
	kind, data, err := a.Encode()
	if err != nil {
		p.err = err
		return
	}
	shape := Tuple(lo.ToAnySlice(a.Shape))
	if !a.Tensor {
		text := func(data []byte) code {
			return call(encodeText, string(lists.Map(data, func(b byte) rune { return rune(b) })), "latin1")
		}
		t := code{call(newType, kind, false, true), Tuple{3, "<", nil, nil, nil, -1, -1, 0}, op(opBuild)}
		p.put(call(newArray, arrayClass, Tuple{0}, text([]byte("b"))), Tuple{1, shape, t, false, text(data)}, op(opBuild))
		return
	}
	strides := make(Tuple, len(shape))
	for k, stride := len(shape)-1, 1; k >= 0; k-- {
		strides[k], stride = stride, stride*a.Shape[k]
	}
	class, _ := lo.FindKey(storageTypes, kind)
	stored := code{Tuple{"storage", class, strconv.Itoa(len(p.storages)), "cpu", len(a.Values)}, op(opBinPersID)}
	p.storages = append(p.storages, data)
	p.put(call(newTensor, stored, 0, shape, strides, false, call(orderedDict)))
}
