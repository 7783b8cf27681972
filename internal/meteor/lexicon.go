package meteor

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"sort"
	"strings"
)

// A lexicon is the compiled word lists, read in place from a cache file.
//
// Words and phrases are the nodes of a tree. Node 0 is nothing, the words follow in alphabetical
// order, and then the longer phrases, breadth first, so that a node's children are consecutive.
// Every access checks its bounds: wrong bytes cannot crash a program.
type lexicon struct {
	spellingStarts numbers // by word
	spellings      []byte
	firstChild     numbers // by node
	lastWord       numbers // by node
	paraphrases    rows    // by node: nodes, in the table's order
	synsets        rows    // by word: WordNet offsets
	bases          rows    // by word: the base forms of an irregular form
	function       map[string]bool
	prefixes       map[string]prefixKind
}

// sectionCount is the number of sections in a lexicon. Each is its length in four bytes, then its
// bytes. compiler.write gives their order.
const sectionCount = 12

var errDamaged = errors.New("the cache file is damaged")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func parseLexicon(data []byte) (*lexicon, error) {
	var s [sectionCount][]byte
	for i := range s {
		size := uint64(numbers(data).at(0))
		if uint64(len(data)) < 4+size {
			return nil, errDamaged
		}
		s[i], data = data[4:4+size], data[4+size:]
	}
	l := &lexicon{
		spellingStarts: s[0], spellings: s[1], firstChild: s[2], lastWord: s[3],
		paraphrases: rows{s[4], s[5]}, synsets: rows{s[6], s[7]}, bases: rows{s[8], s[9]},
		function: map[string]bool{}, prefixes: map[string]prefixKind{},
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

// extend returns the node of a phrase followed by a word, or 0.
func (l *lexicon) extend(node, word uint32) uint32 {
	first := l.firstChild.at(node)
	children := numbers(cut(l.lastWord, first, l.firstChild.at(node+1), 4))
	i := uint32(sort.Search(int(children.len()), func(i int) bool { return children.at(uint32(i)) >= word }))
	if i == children.len() || children.at(i) != word {
		return 0
	}
	return first + i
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
