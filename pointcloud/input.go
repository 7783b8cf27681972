package pointcloud

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// bufferBytes fits in a core's second-level cache, and holds the longest possible row of scalars.
//
// It is no multiple of the page size. If it were, each refill would land a torn row's length past the
// same place in its page as its source, and AMD's Zen 3 takes ten times as long over such a copy.
const bufferBytes = 128<<10 - 320

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, bufferBytes) }}

// withInput calls read on the content of a file, decompressed if it is gzip, and names the file
// in any error. size is the length of the content, or -1 where that is not known.
func withInput(path string, read func(in *bufio.Reader, size int64) error) error {
	fileio.NoteInput(path)
	f, err := os.Open(path)
	if err != nil {
		return fileio.OpenError(path, err)
	}
	defer f.Close()
	size := int64(-1)
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	pooled := buffers.Get().(*bufio.Reader)
	defer buffers.Put(pooled)
	pooled.Reset(f)
	in := pooled
	if startsWith(in, "\x1f\x8b") {
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return fmt.Errorf("%s: gzip: %w", path, cutShort(err))
		}
		in, size = bufio.NewReaderSize(unzipped, bufferBytes), -1
	}
	if err := read(in, size); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// startsWith looks ahead without consuming. A read error is left for the next read to meet.
func startsWith(in *bufio.Reader, prefix string) bool {
	start, _ := in.Peek(len(prefix))
	return bytes.Equal(start, []byte(prefix))
}
