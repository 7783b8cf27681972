// Package segments reads the two JSON files with which ScanNet, ScanNet++ and 3RScan annotate a mesh:
// the segment of each vertex, and the segments of each object.
package segments

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
)

// readSegments reads the segment id of each vertex from any valid segments file.
func readSegments(path string) ([]int, error) {
	var file struct{ SegIndices []segmentID }
	if err := fileio.ReadJSON(path, &file); err != nil {
		return nil, err
	}
	if file.SegIndices == nil {
		return nil, fmt.Errorf("%s: no \"segIndices\" list; download the file again", path)
	}
	return plainIDs(file.SegIndices), nil
}

func plainIDs(list []segmentID) []int {
	ids := make([]int, len(list))
	for i, id := range list {
		ids[i] = int(id)
	}
	return ids
}

// segmentID is a whole number in JSON. Unlike int, it takes 12.0 and "12", and refuses null.
type segmentID int

func (id *segmentID) UnmarshalJSON(text []byte) error {
	v, err := strconv.ParseFloat(string(bytes.Trim(text, `"`)), 64)
	n, whole := files.WholeNumber(v)
	if err != nil || !whole {
		return fmt.Errorf("a segment id is %.40s, which is not a whole number", text)
	}
	*id = segmentID(n)
	return nil
}

// segmentList is a list of ids in JSON, each a [segmentID].
type segmentList []int

func (l *segmentList) UnmarshalJSON(text []byte) error {
	if text[0] != '[' {
		return fmt.Errorf("unexpected %.40s in place of a list of segments", text)
	}
	var plain bool
	if *l, plain = parseNumbers(nil, text[1:len(text)-1]); plain {
		return nil
	}
	var list []segmentID
	err := json.Unmarshal(text, &list)
	*l = plainIDs(list)
	return err
}

// A Reader reads a scan's files quickly, reusing its memory. The zero value is ready to use.
type Reader struct {
	text    bytes.Buffer
	ids     []int // of the vertices
	members []int // of all the groups, one after another
}

var readers = sync.Pool{New: func() any { return new(Reader) }}

// NewReader returns a reader that may have the memory of one that was released.
func NewReader() *Reader { return readers.Get().(*Reader) }

// Release ends the use of r, and of all that it returned.
func (r *Reader) Release() { readers.Put(r) }

// maxFastBytes bounds the files that are read without the checks of [fileio.ReadJSON].
const maxFastBytes = 96 << 20

// load returns a file's bytes until the next call, or none if it is not one for the fast parsers.
func (r *Reader) load(path string) []byte {
	fileio.NoteInput(path)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFastBytes {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	r.text.Reset()
	r.text.Grow(int(info.Size()) + bytes.MinRead)
	if _, err := r.text.ReadFrom(f); err != nil {
		return nil
	}
	return r.text.Bytes()
}

// Vertices returns the segment id of each vertex. The result is valid until the next call.
func (r *Reader) Vertices(path string) ([]int, error) {
	if r.parse(r.load(path)) {
		return r.ids, nil
	}
	return readSegments(path)
}

// parse handles the usual file: an object whose "segIndices" lists plain numbers of up to seven
// digits. It reports false for anything else, right or wrong.
func (r *Reader) parse(text []byte) bool {
	const key = `"segIndices"`
	head, rest, found := bytes.Cut(text, []byte(key))
	open, end := bytes.IndexByte(rest, '['), bytes.IndexByte(rest, ']')
	if !found || open < 0 || end < open {
		return false
	}
	// With a marker in the list's place, the rest is small enough for the real parser to judge.
	const marker = "\"\\u0000list\""
	var outline struct{ SegIndices json.RawMessage }
	err := json.Unmarshal(slices.Concat(head, []byte(key), rest[:open], []byte(marker), rest[end+1:]), &outline)
	if err != nil || string(outline.SegIndices) != marker {
		return false
	}
	r.ids, found = parseNumbers(r.ids[:0], rest[open+1:end])
	return found
}

// parseNumbers appends the numbers of a comma-separated list, looking at eight bytes at a time.
func parseNumbers(ids []int, list []byte) ([]int, bool) {
	ids = slices.Grow(ids, bytes.Count(list, []byte(","))+1)
	for at := 0; ; {
		var word uint64
		if at+8 <= len(list) {
			word = binary.LittleEndian.Uint64(list[at:])
		} else {
			var last [8]byte
			copy(last[:], list[at:])
			word = binary.LittleEndian.Uint64(last[:])
		}
		// A digit's byte becomes 0..9. Any other has a high bit set, now or after adding 6.
		digits := word ^ 0x3030303030303030
		n := bits.TrailingZeros64((digits|(digits+0x0606060606060606))&0xf0f0f0f0f0f0f0f0) / 8
		if n == 0 && isSpace(byte(word)) {
			at++
			continue
		}
		if n == 0 || n == 8 || n > 1 && byte(word) == '0' {
			return ids, false
		}
		ids = append(ids, eightDigits(digits<<((64-8*n)&63)))
		if byte(word>>(8*n&63)) != ',' {
			return ids, len(bytes.TrimLeft(list[at+n:], spaces)) == 0
		}
		comma := at + n
		for at = comma + 1; at < len(list) && isSpace(list[at]); {
			at++
		}
		ids, at = parseAlike(ids, list, at, n, list[comma:at])
	}
}

// parseAlike appends numbers from list[at:] for as long as each has n digits and then the separator, and
// returns where it stopped. Most ids are of one length, so the processor can run ahead without guessing wrong.
func parseAlike(ids []int, list []byte, at, n int, separator []byte) ([]int, int) {
	var first [8]byte
	mask := ^uint64(0) >> ((64 - 8*copy(first[:], separator)) & 63)
	expected, stride := binary.LittleEndian.Uint64(first[:]), n+len(separator)
	shift, least := (64-8*n)&63, [8]int{0, 0, 10, 100, 1e3, 1e4, 1e5, 1e6}[n&7]
	count, room := len(ids), ids[:cap(ids)]
	for last := len(list) - max(stride, 16); at <= last && count < len(room); at += stride {
		window := (*[16]byte)(list[at:])
		digits := (binary.LittleEndian.Uint64(window[:]) ^ 0x3030303030303030) << shift
		id := eightDigits(digits)
		if (digits|(digits+0x0606060606060606))&0xf0f0f0f0f0f0f0f0 != 0 || binary.LittleEndian.Uint64(window[n&7:])&mask != expected || id < least ||
			len(separator) > 8 && !bytes.Equal(list[at+n:at+stride], separator) {
			break
		}
		room[count] = id
		count++
	}
	return room[:count], at
}

// eightDigits sums the decimal digits held one a byte, the most significant in the lowest byte.
func eightDigits(d uint64) int {
	d = d * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	d = d * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int(d * (10000<<32 + 1) >> 32)
}

// spaces are those of JSON.
const spaces = " \t\r\n"

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
