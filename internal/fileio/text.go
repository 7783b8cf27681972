package fileio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// DecodeText undoes gzip, a byte-order mark, UTF-16, UTF-32 and Windows-1252. A file whose lines all
// end in a bare carriage return gets line feeds; CRLF is left to the caller. The result may share
// memory with data.
func DecodeText(data []byte) ([]byte, error) { return decodeText(data, MaxSize) }

func decodeText(data []byte, limit int64) ([]byte, error) {
	var err error
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		if data, err = gunzip(data, limit); err != nil {
			return nil, err
		}
	}
	if err := refuseBinary(data); err != nil {
		return nil, err
	}
	if wide := wideEncoding(data); wide != nil {
		decode := func(w io.Writer) {
			_, _ = io.Copy(w, wide.NewDecoder().Reader(bytes.NewReader(data))) // it replaces what is broken
		}
		if data, err = convert(data, limit, decode); err != nil {
			return nil, err
		}
	}
	for bytes.HasPrefix(data, []byte(byteOrderMark)) {
		data = data[len(byteOrderMark):]
	}
	if !utf8.Valid(data) {
		if bytes.IndexByte(data[:min(len(data), 4096)], 0) >= 0 && data[0] != '{' { // a crash can leave zeros in JSONL
			return nil, errors.New("a binary file, where text was expected")
		}
		if data, err = convert(data, limit, func(w io.Writer) { fromWindows1252(w, data) }); err != nil {
			return nil, err
		}
	}
	data = bytes.TrimRight(data, "\x1a") // the end-of-file mark of DOS
	if bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0 {
		if err := checkConverted(len(data), limit); err != nil {
			return nil, err
		}
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data, nil
}

// NewTextReader undoes a byte-order mark, UTF-16 and UTF-32 in text too large to hold. See also [AsUTF8].
func NewTextReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(4) // the next read meets any error
	var decoder transform.Transformer = transform.Nop
	if wide := wideEncoding(start); wide != nil {
		decoder = wide.NewDecoder()
	}
	return transform.NewReader(transform.NewReader(buffered, decoder), unicode.BOMOverride(transform.Nop))
}

// AsUTF8 returns a line as it is if it is UTF-8, and else decodes it as Windows-1252.
func AsUTF8(line []byte) []byte {
	if utf8.Valid(line) {
		return line
	}
	var out bytes.Buffer
	fromWindows1252(&out, line)
	return out.Bytes()
}

const byteOrderMark = "\ufeff"

// gunzip measures the content before it allocates, so that a small bomb costs no memory.
func gunzip(data []byte, limit int64) ([]byte, error) {
	inflate := func(w io.Writer) (int64, error) {
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return 0, err
		}
		return io.Copy(w, io.LimitReader(r, limit+1))
	}
	size, err := inflate(io.Discard)
	if err != nil {
		return nil, fmt.Errorf("broken gzip (%w); fetch or compress it again", err)
	}
	if size > limit {
		return nil, tooLarge(limit)
	}
	buf := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = inflate(buf)
	return buf.Bytes(), err
}

// checkConverted allows half the limit to text that is converted, since both copies are held at once.
func checkConverted(size int, limit int64) error {
	if int64(size) > limit/2 {
		return fmt.Errorf("larger than the limit of %d MiB for other text than UTF-8 with line feeds; save it so, or split it", limit>>21)
	}
	return nil
}

// convert returns what decode writes, which it measures before it allocates.
func convert(data []byte, limit int64, decode func(io.Writer)) ([]byte, error) {
	size := byteCount(0)
	decode(&size)
	if err := checkConverted(max(len(data), int(size)), limit); err != nil {
		return nil, err
	}
	out := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	decode(out)
	return out.Bytes(), nil
}

type byteCount int

func (n *byteCount) Write(p []byte) (int, error) {
	*n += byteCount(len(p))
	return len(p), nil
}

// refuseBinary names the files that people mistake for text.
func refuseBinary(data []byte) error {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return errors.New("a zip archive (an Excel workbook or a PyTorch file is one); save its content as JSON or CSV")
	case len(data) > 2 && data[0] == 0x80 && data[1] >= 2 && data[1] <= 5:
		return errors.New("a Python pickle, which only Python can load safely; save its content with json.dump")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New("a Git LFS pointer, not the data; run git lfs pull")
	}
	return nil
}

// wideEncoding tells UTF-16 and UTF-32 by their mark, or UTF-16 by the zero bytes of ASCII letters.
func wideEncoding(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe, 0, 0}):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0, 0, 0xfe, 0xff}):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// fromWindows1252 decodes only the lines that are not UTF-8, so one torn line spoils no other.
func fromWindows1252(w io.Writer, data []byte) {
	var decoded []byte
	for line := range bytes.Lines(data) {
		if utf8.Valid(line) {
			_, _ = w.Write(line)
			continue
		}
		for some := range slices.Chunk(line, 4096) {
			decoded = decoded[:0]
			for _, b := range some {
				decoded = utf8.AppendRune(decoded, charmap.Windows1252.DecodeByte(b))
			}
			_, _ = w.Write(decoded)
		}
	}
}
