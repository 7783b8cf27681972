package fileio

import (
	"bytes"
	"errors"
	"io"
	"os"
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
