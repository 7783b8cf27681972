// Package pth reads and writes the files of torch.save that hold plain data: numbers, text, tuples,
// lists, dicts, NumPy arrays and tensors.
//
// A pickle is a program. Nothing here runs one: the few names that build arrays are recognised, and
// any other is refused.
package pth

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// A value is nil, a bool, an int, a float64, a string, a []byte, or one of these.
type (
	// Tuple is a Python tuple.
	Tuple []any
	// List is a Python list. It may hold itself.
	List struct{ Items []any }
	// Dict is a Python dict, in its own order. It may hold itself.
	Dict struct{ Keys, Values []any }
	// Array is a NumPy array or a tensor.
	Array struct {
		pointcloud.TypedArray
		Tensor bool
	}
)

// The limits of a file.
const (
	maxSteps      = 1 << 20 // opcodes
	maxArrays     = 1 << 12
	maxDimensions = 8
	maxGrowth     = 32 // how many times its size a file may take in memory: unpacked, and at 8 bytes a number
)

var errCutShort = errors.New("the file is cut short or garbled; copy or save it again")

// Read returns the value in a file of torch.save, of any version, or in a plain pickle of protocol 2 to 5.
func Read(path string) (any, error) {
	data, err := fileio.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	value, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func decode(data []byte) (any, error) {
	m := &machine{in: data, budget: maxGrowth * len(data), storages: map[string]*storage{}}
	load := m.loadStream
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		load = m.loadArchive
	case !bytes.HasPrefix(data, []byte{opProto}):
		return nil, errors.New("not a file of torch.save; if it is a Git LFS pointer or a web page, download it again")
	}
	value, err := load()
	for _, v := range m.views {
		if err == nil {
			err = m.fill(v)
		}
	}
	return value, err
}

// loadArchive reads the format of PyTorch 1.6 and later: a zip of the pickle and a file for each storage.
func (m *machine) loadArchive() (any, error) {
	archive, err := zip.NewReader(bytes.NewReader(m.in), int64(len(m.in)))
	if err != nil {
		return nil, errCutShort
	}
	members := map[string]*zip.File{}
	for _, f := range archive.File {
		_, name, _ := strings.Cut(f.Name, "/")
		members[name] = f
	}
	if members["data.pkl"] == nil {
		return nil, errors.New("a zip without data.pkl, so not a file of torch.save")
	}
	if f := members["byteorder"]; f != nil {
		if order, err := m.unpack(f); err != nil || string(order) != "little" {
			return nil, errors.New("the tensors are not little-endian; save them again on another machine")
		}
	}
	if m.in, err = m.unpack(members["data.pkl"]); err != nil {
		return nil, err
	}
	value, err := m.run()
	for key, s := range m.storages {
		if err == nil {
			s.data, err = m.unpack(members[path.Join("data", key)])
		}
	}
	return value, err
}

func (m *machine) unpack(f *zip.File) ([]byte, error) {
	if f == nil {
		return nil, errCutShort
	}
	if f.UncompressedSize64 > fileio.MaxSize {
		return nil, fmt.Errorf("it unpacks to over the limit of %d MiB; give one scan's file", fileio.MaxSize>>20)
	}
	if err := m.spend(int(f.UncompressedSize64)); err != nil {
		return nil, err
	}
	r, err := f.Open()
	if err != nil {
		return nil, errCutShort
	}
	defer r.Close()
	data, err := io.ReadAll(r) // it stops at the stated size
	if err != nil {
		return nil, errCutShort
	}
	return data, nil
}

// legacyMagic is the first pickle of a file from before PyTorch 1.6.
const legacyMagic = "\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19."

// loadStream reads a plain pickle, or PyTorch's older format. After the magic number, that has pickles of a
// version, the machine, the value and the storages' keys, and then each storage's length and numbers.
func (m *machine) loadStream() (_ any, err error) {
	var legacy bool
	if m.in, legacy = bytes.CutPrefix(m.in, []byte(legacyMagic)); !legacy {
		return m.run()
	}
	var pickles [4]any
	for i := range pickles {
		if pickles[i], err = m.run(); err != nil {
			return nil, err
		}
	}
	for _, key := range Items(pickles[3]) {
		name, _ := key.(string)
		s, count := m.storages[name], m.number(8)
		if s == nil || count < 0 || count > len(m.in) {
			return nil, errCutShort
		}
		s.data = m.take(count * int(s.dtype[1]-'0'))
	}
	return pickles[2], m.err
}

// Items returns the members of a tuple or a list, and nil for any other value.
func Items(value any) []any {
	if list, ok := value.(*List); ok {
		return list.Items
	}
	tuple, _ := value.(Tuple)
	return tuple
}
