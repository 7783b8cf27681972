package meteor

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/edsrzf/mmap-go"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// magic starts a cache file and gives its format version. The key of the source follows, then the
// lexicon, then a CRC-32C of all that.
const magic = "sceneprobe meteor 1\n"

// Open returns a Scorer for the METEOR data at path. If no cache holds that data, it calls
// compiling, unless that is nil, and builds one. If no cache can be written it works from memory.
func Open(path string, compiling func()) (*Scorer, error) {
	files, err := locate(path)
	if err != nil {
		return nil, err
	}
	key, err := files.key()
	if err != nil {
		return nil, fmt.Errorf("cannot read METEOR's data: %w; %s", err, cure)
	}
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
	data, err := build(files, header)
	if err != nil {
		return nil, err
	}
	for _, dir := range cacheDirs() {
		err := fileio.WriteFile(filepath.Join(dir, name), func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		})
		if err == nil {
			break
		}
	}
	l, err := parseLexicon(data[len(header):])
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

// build returns the bytes of a cache file.
func build(files source, header []byte) ([]byte, error) {
	c, err := compile(files)
	if err != nil {
		return nil, err
	}
	b := bytes.NewBuffer(bytes.Clone(header))
	if err := c.write(b); err != nil {
		return nil, err
	}
	return binary.LittleEndian.AppendUint32(b.Bytes(), crc32.Checksum(b.Bytes(), castagnoli)), nil
}

// load maps a cache file that is whole and starts with header.
func load(path string, header []byte) (*Scorer, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if err := verify(f, header); err != nil {
		return nil, err
	}
	data, err := mmap.Map(f, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	l, err := parseLexicon(data[min(len(header), len(data)):])
	if err != nil {
		_ = data.Unmap() // the damage is the error to report
		return nil, err
	}
	return &Scorer{lexicon: l, release: data.Unmap}, nil
}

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
