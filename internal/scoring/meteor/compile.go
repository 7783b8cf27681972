package meteor

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// A compiler gathers the word lists. It numbers words and phrases as it meets them, and sections
// numbers them again in the lexicon's order.
type compiler struct {
	words              map[string]uint32
	children           map[pair]uint32 // a phrase and a word to the longer phrase
	nodes              uint32
	paraphrases        []pair
	synsets, bases     []pair
	function, prefixes []byte
}

type pair struct{ key, value uint32 }

func compile(files source) (*compiler, error) {
	c := &compiler{words: map[string]uint32{}, children: map[pair]uint32{}}
	if err := c.readJar(files.jar); err != nil {
		return nil, fmt.Errorf("%s: cannot read METEOR's word lists: %w; %s", files.jar, err, cure)
	}
	if err := c.readTable(files.table); err != nil {
		return nil, fmt.Errorf("%s: cannot read METEOR's paraphrases: %w; %s", files.table, err, cure)
	}
	return c, nil
}

func (c *compiler) word(spelling []byte) uint32 {
	node, ok := c.words[string(spelling)]
	if !ok {
		c.nodes++
		node = c.nodes
		c.words[string(spelling)] = node
	}
	return node
}

func (c *compiler) phrase(text []byte) uint32 {
	var node uint32
	for spelling := range bytes.FieldsFuncSeq(text, isSpace) {
		w := c.word(spelling)
		if node == 0 {
			node = w
			continue
		}
		child, ok := c.children[pair{node, w}]
		if !ok {
			c.nodes++
			child = c.nodes
			c.children[pair{node, w}] = child
		}
		node = child
	}
	return node
}

func (c *compiler) readJar(path string) error {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer jar.Close()
	var lists [4][]byte
	for i, name := range []string{"function/english.words", "nonbreaking/english.prefixes", "synonym/english.synsets", "synonym/english.exceptions"} {
		if lists[i], err = fs.ReadFile(jar, name); err != nil {
			return err
		}
	}
	c.function, c.prefixes = lists[0], lists[1]
	eachEntry(lists[2], func(word, synset []byte) {
		offset, parseErr := strconv.ParseUint(string(synset), 10, 32)
		err = cmp.Or(err, parseErr)
		c.synsets = append(c.synsets, pair{c.word(word), uint32(offset)})
	})
	eachEntry(lists[3], func(base, form []byte) {
		c.bases = append(c.bases, pair{c.word(form), c.word(base)})
	})
	return err
}

// eachEntry reads a list in which a line with a key is followed by a line of its values.
func eachEntry(list []byte, visit func(key, value []byte)) {
	for lines := bytes.Split(list, []byte("\n")); len(lines) >= 2; lines = lines[2:] {
		for value := range bytes.FieldsSeq(lines[1]) {
			visit(bytes.TrimSpace(lines[0]), value)
		}
	}
}

// readTable reads entries of three lines: a probability, which METEOR ignores, and two phrases.
func (c *compiler) readTable(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	text, err := gzip.NewReader(f)
	if err != nil {
		return err
	}
	var previous []byte
	var from uint32
	lines, n := bufio.NewScanner(text), 0
	for ; lines.Scan(); n++ {
		switch line := lines.Bytes(); {
		case n%3 == 1 && !bytes.Equal(line, previous):
			from, previous = c.phrase(line), append(previous[:0], line...)
		case n%3 == 2:
			c.paraphrases = append(c.paraphrases, pair{from, c.phrase(line)})
		}
	}
	if lines.Err() == nil && (n == 0 || n%3 != 0) {
		return errors.New("it does not hold entries of three lines")
	}
	return lines.Err()
}

// sections returns what parseLexicon reads, as arrays of bytes or numbers. It uses the compiler up.
func (c *compiler) sections() []any {
	renamed := make([]uint32, c.nodes+1)
	var spellings strings.Builder
	spellingStarts, order := []uint32{0, 0}, []uint32{0}
	for _, spelling := range slices.Sorted(maps.Keys(c.words)) {
		renamed[c.words[spelling]] = uint32(len(order))
		order = append(order, c.words[spelling])
		spellings.WriteString(spelling)
		spellingStarts = append(spellingStarts, uint32(spellings.Len()))
	}
	words := len(order)
	runtime.GC() // lets what follows reuse the memory that reading left behind
	firstChild, lastWord := c.orderPhrases(order, renamed)
	for _, pairs := range [][]pair{c.paraphrases, c.bases} {
		for i, p := range pairs {
			pairs[i] = pair{renamed[p.key], renamed[p.value]}
		}
	}
	for i, p := range c.synsets {
		c.synsets[i].key = renamed[p.key]
	}
	sections := []any{spellingStarts, []byte(spellings.String()), firstChild, lastWord}
	for _, table := range []struct {
		pairs []pair
		keys  int
	}{{c.paraphrases, len(renamed)}, {c.synsets, words}, {c.bases, words}} {
		starts, values := group(table.pairs, table.keys)
		sections = append(sections, starts, values)
	}
	return append(sections, c.function, c.prefixes)
}

// orderPhrases numbers the phrases breadth first after the words, which order lists, and enters
// their new numbers in renamed.
func (c *compiler) orderPhrases(order, renamed []uint32) (firstChild, lastWord []uint32) {
	edges := make([]pair, 0, len(c.children))
	wordOf := make([]uint32, len(renamed))
	for edge, child := range c.children {
		edges = append(edges, pair{edge.key, child})
		wordOf[child] = renamed[edge.value]
	}
	c.children = nil
	runtime.GC() // lets the arrays below reuse the map's memory
	starts, children := group(edges, len(renamed))
	firstChild, lastWord = make([]uint32, len(renamed)+1), make([]uint32, len(renamed))
	for i := 0; i < len(order); i++ {
		own := children[starts[order[i]]:starts[order[i]+1]]
		slices.SortFunc(own, func(a, b uint32) int { return cmp.Compare(wordOf[a], wordOf[b]) })
		firstChild[i] = uint32(len(order))
		for _, child := range own {
			renamed[child], lastWord[len(order)] = uint32(len(order)), wordOf[child]
			order = append(order, child)
		}
	}
	firstChild[len(order)] = uint32(len(order))
	return firstChild, lastWord
}

// group lays the pairs out as rows, keeping the order of each key's values.
func group(pairs []pair, keys int) (starts, values []uint32) {
	starts, values = make([]uint32, keys+1), make([]uint32, len(pairs))
	for _, p := range pairs {
		starts[p.key]++
	}
	for i := range keys {
		starts[i+1] += starts[i]
	}
	for _, p := range slices.Backward(pairs) {
		starts[p.key]--
		values[starts[p.key]] = p.value
	}
	return starts, values
}
