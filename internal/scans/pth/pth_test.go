package pth

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

func sample() Tuple {
	table := pointcloud.TypedArray{Shape: []int{2, 3}, Type: "f4", Values: []float64{1, 2, 3, 4, 5, -6.5}}
	column := pointcloud.TypedArray{Shape: []int{2}, Type: "i8", Values: []float64{-100, 200}}
	return Tuple{
		&Array{table, false}, &Array{table, true}, &Array{column, false}, &Array{column, true},
		nil, &Dict{[]any{3}, []any{"café"}}, &List{[]any{true, -70000}},
	}
}

func encoded(tb testing.TB, value any) []byte {
	var b bytes.Buffer
	if err := encode(&b, value); err != nil {
		tb.Fatal(err)
	}
	return b.Bytes()
}

func TestRoundTrip(t *testing.T) {
	if got, err := decode(encoded(t, sample())); err != nil || !reflect.DeepEqual(got, sample()) {
		t.Errorf("%#v, %v", got, err)
	}
}

func tensorOf(shape, strides Tuple, offset int) []byte {
	p := pickler{out: []byte(legacyMagic)}
	p.put(0, op(opStop), 0, op(opStop))
	p.put(call(newTensor, code{Tuple{"storage", name("torch ByteStorage"), "k"}, op(opBinPersID)}, offset, shape, strides), op(opStop))
	p.put(Tuple{"k"}, op(opStop))
	return append(p.out, "\x04\x00\x00\x00\x00\x00\x00\x00\x01\x02\x03\x04"...)
}

func TestATensorIsAViewOfItsStorage(t *testing.T) {
	got, err := decode(tensorOf(Tuple{2, 2}, Tuple{1, 2}, 0))
	if err != nil || !reflect.DeepEqual(got.(*Array).Values, []float64{1, 3, 2, 4}) {
		t.Errorf("%v, %v", got, err)
	}
}

func refused() map[string][]byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	member, _ := archive.Create("a/data.pkl")
	_, _ = member.Write(make([]byte, 1<<20))
	_ = archive.Close()
	return map[string][]byte{
		"code is never run":  []byte("\x80\x02c__builtin__\nprint\n)R."),
		"opcode 0x69":        []byte("\x80\x02(i__builtin__\nprint\n."),
		"cut short":          []byte("\x80\x02X\xff\xff\xff\x7f"),
		"garbled":            tensorOf(Tuple{2}, Tuple{1}, 3),
		"has only 4 numbers": tensorOf(Tuple{1 << 30, 1 << 30}, Tuple{0, 0}, 0),
		"times its size":     packed.Bytes(),
		"Git LFS":            []byte("version 1"),
	}
}

func TestViewsOfOneStorageCountTowardsTheLimit(t *testing.T) {
	const numbers = 4000
	for views, fits := range map[int]bool{2: true, 20: false} {
		p := pickler{out: []byte(legacyMagic)}
		p.put(0, op(opStop), 0, op(opStop))
		view := call(newTensor, code{Tuple{"storage", name("torch ByteStorage"), "k"}, op(opBinPersID)}, 0, Tuple{numbers}, Tuple{1})
		p.put(slices.Repeat(Tuple{view}, views), op(opStop), Tuple{"k"}, op(opStop))
		data := append(binary.LittleEndian.AppendUint64(p.out, numbers), make([]byte, numbers)...)
		if _, err := decode(data); fits != (err == nil) || !fits && !strings.Contains(err.Error(), "times its size") {
			t.Errorf("%d views: %v", views, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, data := range refused() {
		if _, err := decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

const torchScript = `
import pickle, sys, numpy as np, torch
d = sys.argv[1]
table, column = np.array([[1, 2, 3], [4, 5, -6.5]], "f4"), np.array([-100, 200])
ours = torch.load(d + "/ours.pth", weights_only=False)
for got, want in zip(ours, (table, torch.tensor(table), column, torch.tensor(column))):
    assert type(got) is type(want) and got.dtype == want.dtype and (got == want).all(), got
assert ours[4:] == (None, {3: "caf\u00e9"}, [True, -70000]), ours
value = (np.asfortranarray(table), torch.tensor(table.T.copy()).T, column.astype(">i8"), torch.tensor([7, -100, 200])[1:],
         None, {np.int64(3): np.str_("caf\u00e9")}, [True, -70000])
torch.save(value, d + "/zip.pth")
torch.save(value, d + "/old.pth", _use_new_zipfile_serialization=False)
for protocol in 3, 4, 5:
    torch.save(value, f"{d}/{protocol}.pth", pickle_protocol=protocol)
`

func TestAgainstPyTorch(t *testing.T) {
	python, dir := os.Getenv("SCENEPROBE_ML_PYTHON"), t.TempDir()
	if python == "" {
		t.Skip("set SCENEPROBE_ML_PYTHON to a Python with PyTorch")
	}
	if err := Save(filepath.Join(dir, "ours.pth"), sample()); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), python, "-c", torchScript, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, name := range []string{"zip", "old", "3", "4", "5"} {
		if got, err := Read(filepath.Join(dir, name+".pth")); err != nil || !reflect.DeepEqual(got, sample()) {
			t.Errorf("%s: %#v, %v", name, got, err)
		}
	}
}

func FuzzPickle(f *testing.F) {
	p := pickler{out: []byte{opProto, 2}}
	p.put(sample(), call(newScalar, call(newType, "U1"), call(encodeText, "a\x00\x00\x00", "latin1")), op(opStop))
	f.Add(p.out)
	f.Add(encoded(f, sample()))
	f.Add(tensorOf(Tuple{2, 2}, Tuple{1, 2}, 0))
	f.Add([]byte("\x80\x04]\x94(h\x00}\x94K\x01h\x01se.")) // a list and a dict that hold themselves
	for _, data := range refused() {
		if len(data) < 1000 {
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		value, err := decode(data)
		if err != nil {
			return
		}
		for _, item := range append(Items(value), value) {
			switch item := item.(type) {
			case *Dict:
				if len(item.Keys) != len(item.Values) {
					t.Fatalf("%d keys and %d values", len(item.Keys), len(item.Values))
				}
			case *Array:
				count := 1
				for _, n := range item.Shape {
					count *= n
				}
				if count != len(item.Values) || item.Type == "" || count > maxGrowth*len(data) {
					t.Fatalf("shape %v and type %q with %d values, from %d bytes", item.Shape, item.Type, len(item.Values), len(data))
				}
			}
		}
	})
}
