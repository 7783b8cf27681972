package fileio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"unicode/utf8"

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
	if wideDecoder(data) != transform.Nop {
		if data, err = convert(data, limit, slices.Chunk(data, len(data)), wideDecoder); err != nil {
			return nil, err
		}
	}
	if data = bytes.TrimLeft(data, byteOrderMark); !utf8.Valid(data) {
		if bytes.IndexByte(data[:min(len(data), 4096)], 0) >= 0 && data[0] != '{' { // a crash can leave zeros in JSONL
			return nil, errors.New("a binary file, where text was expected")
		}
		if data, err = convert(data, limit, bytes.Lines(data), lineDecoder); err != nil {
			return nil, err
		}
	}
	data = bytes.TrimRight(data, "\x1a") // the end-of-file mark of DOS
	if bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0 {
		if int64(len(data)) > limit/2 {
			return nil, tooLargeToConvert(limit)
		}
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data, nil
}

// NewTextReader undoes a byte-order mark, UTF-16 and UTF-32 in text too large to hold. See also [AsUTF8].
func NewTextReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(4) // the next read meets any error
	return transform.NewReader(buffered, transform.Chain(wideDecoder(start), unicode.BOMOverride(transform.Nop)))
}

// AsUTF8 returns a line as it is if it is UTF-8, and else decodes it as Windows-1252.
func AsUTF8(line []byte) []byte {
	if !utf8.Valid(line) {
		line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // any byte decodes
	}
	return line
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

// convert decodes the pieces of data, each with its own decoder, into a buffer that cannot pass the limit.
func convert(data []byte, limit int64, pieces iter.Seq[[]byte], decoder func([]byte) transform.Transformer) ([]byte, error) {
	if int64(len(data)) > limit/2 {
		return nil, tooLargeToConvert(limit)
	}
	out, size := make([]byte, min(3*int64(len(data)), limit/2)), 0
	for piece := range pieces {
		n, _, err := decoder(piece).Transform(out[size:], piece, true)
		if size += n; err != nil { // a decoder replaces what is broken, and fails only for lack of room
			return nil, tooLargeToConvert(limit)
		}
	}
	return out[:size], nil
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

// wideDecoder tells UTF-16 and UTF-32 by their mark, or UTF-16 by the zero bytes of ASCII letters.
func wideDecoder(data []byte) transform.Transformer {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe, 0, 0}):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM).NewDecoder()
	case bytes.HasPrefix(data, []byte{0, 0, 0xfe, 0xff}):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM).NewDecoder()
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return transform.Nop
}

// lineDecoder is chosen for each line, so that a line torn within a character spoils no other.
func lineDecoder(line []byte) transform.Transformer {
	if utf8.Valid(line) {
		return transform.Nop
	}
	return charmap.Windows1252.NewDecoder()
}
