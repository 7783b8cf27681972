package meteor

import (
	"encoding/binary"
	"errors"
	"io"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
)

// A lexicon is the compiled word lists, read in place from a cache file.
//
// Words and phrases are the nodes of a tree. Node 0 is nothing, the words follow in alphabetical
// order, and then the longer phrases, breadth first, so that a node's children are consecutive.
// Every access checks its bounds: wrong bytes cannot crash a program.
type lexicon struct {
	spellingStarts numbers // by word
	spellings      []byte
	firstChild     extent // by node
	lastWord       extent // by node
	targetStarts   extent // by node
	targets        extent // each node's paraphrases, in the table's order
	synsets        rows   // by word: WordNet offsets
	bases          rows   // by word: the base forms of an irregular form
	function       map[string]bool
	prefixes       map[string]prefixKind

	file    io.ReaderAt
	entries sync.Map              // node to *entry
	failure atomic.Pointer[error] // of a read from file
}

// sectionCount is the number of sections in a lexicon. Each is its length in four bytes, then its
// bytes. compiler.sections gives their order.
const sectionCount = 12

var errDamaged = errors.New("the cache file is damaged")

// parseLexicon reads the lexicon that starts at offset. data and file are the same bytes.
func parseLexicon(data []byte, file io.ReaderAt, offset int64) (*lexicon, error) {
	var s [sectionCount][]byte
	var e [sectionCount]extent
	for i := range s {
		length := make(numbers, 4)
		_, err := file.ReadAt(length, offset)
		e[i] = extent{offset + 4, int64(length.at(0))}
		if offset = e[i].offset + e[i].size; err != nil || offset > int64(len(data)) {
			return nil, errDamaged
		}
		s[i] = data[e[i].offset:offset]
	}
	l := &lexicon{
		spellingStarts: s[0], spellings: s[1], firstChild: e[2], lastWord: e[3],
		targetStarts: e[4], targets: e[5], synsets: rows{s[6], s[7]}, bases: rows{s[8], s[9]},
		function: map[string]bool{}, prefixes: map[string]prefixKind{}, file: file,
	}
	for w := range strings.FieldsSeq(string(s[10])) {
		l.function[w] = true
	}
	for line := range strings.Lines(string(s[11])) {
		if fields := strings.Fields(line); len(fields) > 0 && fields[0][0] != '#' {
			l.prefixes[fields[0]] = always
			if strings.Contains(line, "#NUMERIC_ONLY#") {
				l.prefixes[fields[0]] = beforeNumber
			}
		}
	}
	return l, nil
}

// find returns a word's node, or 0.
func (l *lexicon) find(spelling string) uint32 {
	at := func(i int) []byte {
		return cut(l.spellings, l.spellingStarts.at(uint32(i)), l.spellingStarts.at(uint32(i+1)), 1)
	}
	i := sort.Search(int(l.spellingStarts.len())-1, func(i int) bool { return string(at(i)) >= spelling })
	if string(at(i)) != spelling {
		return 0
	}
	return uint32(i)
}

// numbers is an array of little-endian 32-bit numbers. Beyond its end it reads as zero.
type numbers []byte

func (n numbers) len() uint32 { return uint32(len(n) / 4) }

func (n numbers) at(i uint32) uint32 {
	if i >= n.len() {
		return 0
	}
	return binary.LittleEndian.Uint32(n[4*i:])
}

func (n numbers) appendTo(to []uint32) []uint32 {
	for i := range n.len() {
		to = append(to, n.at(i))
	}
	return to
}

// rows is an array of arrays: row i is the values from starts[i] to starts[i+1].
type rows struct{ starts, values numbers }

func (r rows) at(i uint32) numbers { return cut(r.values, r.starts.at(i), r.starts.at(i+1), 4) }

// cut returns the elements of a given size from start to end, or none if they are out of bounds.
func cut(data []byte, start, end uint32, size uint64) []byte {
	if start > end || uint64(end)*size > uint64(len(data)) {
		return nil
	}
	return data[uint64(start)*size : uint64(end)*size]
}
