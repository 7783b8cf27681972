package fileio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// ReadText returns a file's text as UTF-8. See [DecodeText].
func ReadText(path string) ([]byte, error) { return readText(path, MaxSize) }

// ReadShortText is [ReadText] with a lower limit, for files of a size that people write: lists, settings and templates.
func ReadShortText(path string) ([]byte, error) { return readText(path, maxShortSize) }

func readText(path string, limit int64) ([]byte, error) {
	data, err := readBytes(path, limit)
	if err != nil {
		return nil, err
	}
	if data, err = decodeText(data, limit); err != nil {
		return nil, Errorf(path, 0, "%w", err)
	}
	return data, nil
}

// ReadBytes reads a whole file or pipe, up to MaxSize.
func ReadBytes(path string) ([]byte, error) { return readBytes(path, MaxSize) }

func readBytes(path string, limit int64) ([]byte, error) {
	NoteInput(path)
	f, err := os.Open(path)
	if err != nil {
		return nil, OpenError(path, err)
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, OpenError(path, err)
	case info.IsDir():
		return nil, Errorf(path, 0, "is a folder; name a file in it")
	case info.Size() > limit:
		return nil, Errorf(path, 0, "%w", tooLarge(limit))
	}
	// A pipe is read in pieces, since a buffer that doubles would take three times the limit.
	var pieces [][]byte
	for size, total := info.Size()+1, int64(0); ; size = 1 << 20 {
		piece := make([]byte, size)
		n, err := io.ReadFull(f, piece)
		pieces, total = append(pieces, piece[:n]), total+int64(n)
		switch {
		case total > limit:
			return nil, Errorf(path, 0, "%w", tooLarge(limit))
		case err == nil:
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, OpenError(path, err)
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return bytes.Join(pieces, nil), nil
		}
	}
}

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
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return nil, fmt.Errorf("broken UTF-16 or UTF-32 (%w); save it as UTF-8", err)
		}
	}
	for bytes.HasPrefix(data, []byte(byteOrderMark)) {
		data = data[len(byteOrderMark):]
	}
	if !utf8.Valid(data) {
		if bytes.IndexByte(data[:min(len(data), 4096)], 0) >= 0 && data[0] != '{' { // a crash can leave zeros in JSONL
			return nil, errors.New("a binary file, where text was expected")
		}
		data = fromWindows1252(data)
	}
	data = bytes.TrimRight(data, "\x1a") // the end-of-file mark of DOS
	if bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0 {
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
	return fromWindows1252(line)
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
func fromWindows1252(data []byte) []byte {
	out := make([]byte, 0, len(data)+len(data)/16)
	for line := range bytes.Lines(data) {
		if utf8.Valid(line) {
			out = append(out, line...)
			continue
		}
		for _, b := range line {
			out = utf8.AppendRune(out, charmap.Windows1252.DecodeByte(b))
		}
	}
	return out
}
