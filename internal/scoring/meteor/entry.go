package meteor

import "sort"

// An extent is a section of the cache file that is read piece by piece. The phrase tree is nine
// tenths of the file and lookups scatter over it, so mapping it would soon make it all resident.
type extent struct{ offset, size int64 }

// An entry is what the paraphrase table says about one word or phrase.
type entry struct {
	node        uint32
	firstChild  uint32
	nextWords   numbers // the last word of each child, ascending
	paraphrases numbers // nodes
}

// entry returns a node's entry, reading it at most once, or nil for node 0.
func (l *lexicon) entry(node uint32) *entry {
	if node == 0 {
		return nil
	}
	if e, ok := l.entries.Load(node); ok {
		return e.(*entry)
	}
	children, targets := l.read(l.firstChild, node, node+2), l.read(l.targetStarts, node, node+2)
	e := &entry{
		node: node, firstChild: children.at(0),
		nextWords:   l.read(l.lastWord, children.at(0), children.at(1)),
		paraphrases: l.read(l.targets, targets.at(0), targets.at(1)),
	}
	l.entries.Store(node, e)
	return e
}

// read returns a section's numbers from start to end, or none if they are out of bounds.
func (l *lexicon) read(section extent, start, end uint32) numbers {
	if start >= end || 4*int64(end) > section.size {
		return nil
	}
	n := make(numbers, 4*int64(end-start))
	if _, err := l.file.ReadAt(n, section.offset+4*int64(start)); err != nil {
		l.failure.Store(new(err))
		return nil
	}
	return n
}

// child returns the node of the entry's phrase followed by a word, or 0.
func (e *entry) child(word uint32) uint32 {
	i := uint32(sort.Search(int(e.nextWords.len()), func(i int) bool { return e.nextWords.at(uint32(i)) >= word }))
	if i == e.nextWords.len() || e.nextWords.at(i) != word {
		return 0
	}
	return e.firstChild + i
}
