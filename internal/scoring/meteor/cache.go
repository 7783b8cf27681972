package meteor

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/edsrzf/mmap-go"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// magic starts a cache file and gives its format version. The key of the source follows, then the
// lexicon, then a CRC-32C of all that.
const magic = "sceneprobe meteor 1\n"

// Open returns a Scorer for the METEOR data at path. If no cache holds that data, it calls
// compiling, unless that is nil, and builds one. If no cache can be written it works from memory.
func Open(path string, compiling func()) (opened *Scorer, err error) {
	files, err := locate(path)
	if err != nil {
		return nil, err
	}
	key, err := files.key()
	if err != nil {
		return nil, fmt.Errorf("cannot read METEOR's data: %w; %s", err, cure)
	}
	defer func() {
		if opened != nil {
			opened.Hash = fmt.Sprintf("%.4x", key)
		}
	}()
	header := append([]byte(magic), key...)
	name := fmt.Sprintf("meteor-%.12x.bin", sha256.Sum256(header))
	for _, dir := range cacheDirs() {
		if s, err := load(filepath.Join(dir, name), header); err == nil {
			return s, nil
		}
	}
	if compiling != nil {
		compiling()
	}
	defer debug.FreeOSMemory() // a build needs far more than scoring does
	c, err := compile(files)
	if err != nil {
		return nil, err
	}
	return store(name, header, c.sections())
}

// store writes the cache to the first folder that takes it, or else to memory, and opens it.
func store(name string, header []byte, sections []any) (*Scorer, error) {
	write := func(w io.Writer) error { return encode(w, header, sections) }
	for _, dir := range cacheDirs() {
		path := filepath.Join(dir, name)
		_ = fileio.UpdateFile(path, write) // load tells whether this or a concurrent build got through
		if s, err := load(path, header); err == nil {
			return s, nil
		}
	}
	var b bytes.Buffer
	if err := write(&b); err != nil {
		return nil, err
	}
	l, err := parseLexicon(b.Bytes(), bytes.NewReader(b.Bytes()), int64(len(header)))
	if err != nil {
		return nil, err
	}
	return &Scorer{lexicon: l}, nil
}

// cacheDirs returns the folders for the cache, best first.
func cacheDirs() []string {
	if dir := os.Getenv("SCENEPROBE_CACHE"); dir != "" {
		return []string{dir}
	}
	temp := filepath.Join(os.TempDir(), fmt.Sprintf("sceneprobe-%d", os.Getuid()))
	if dir, err := os.UserCacheDir(); err == nil {
		return []string{filepath.Join(dir, "sceneprobe"), temp}
	}
	return []string{temp}
}

// encode writes a cache file.
func encode(w io.Writer, header []byte, sections []any) error {
	sum := crc32.New(castagnoli)
	both := io.MultiWriter(w, sum)
	_, err := both.Write(header)
	for _, section := range sections {
		size := uint32(binary.Size(section))
		err = cmp.Or(err, binary.Write(both, binary.LittleEndian, size), binary.Write(both, binary.LittleEndian, section))
	}
	return cmp.Or(err, binary.Write(w, binary.LittleEndian, sum.Sum32()))
}

// load opens a cache file that is whole and starts with header.
func load(path string, header []byte) (_ *Scorer, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var data mmap.MMap
	release := func() error {
		if data == nil {
			return f.Close()
		}
		return errors.Join(data.Unmap(), f.Close())
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, release())
		}
	}()
	if err := verify(f, header); err != nil {
		return nil, err
	}
	if data, err = mmap.Map(f, mmap.RDONLY, 0); err != nil {
		return nil, err
	}
	l, err := parseLexicon(data, f, int64(len(header)))
	if err != nil {
		return nil, err
	}
	return &Scorer{lexicon: l, release: release}, nil
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// crcResidue is the CRC-32C of any bytes followed by their own CRC-32C.
const crcResidue = 0x48674bc7

// verify checks a cache file's header and checksum. It reads through a small buffer, since reading
// the mapping would make the whole file resident.
func verify(r io.Reader, header []byte) error {
	start := make([]byte, len(header))
	if _, err := io.ReadFull(r, start); err != nil || !bytes.Equal(start, header) {
		return errDamaged
	}
	sum := crc32.New(castagnoli)
	sum.Write(header)
	if _, err := io.CopyBuffer(sum, struct{ io.Reader }{r}, make([]byte, 128<<10)); err != nil {
		return err
	}
	if sum.Sum32() != crcResidue {
		return errDamaged
	}
	return nil
}
