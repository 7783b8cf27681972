package spatial

import (
	"encoding/binary"
	"slices"

	"github.com/sceneprobe/sceneprobe/scene"
)

// A Sheet holds the questions of one scene, packed to about a tenth of their size. All scenes must be
// asked before any is paired, and few of their questions are used.
type Sheet struct {
	scene  *scene.Scene
	words  []string
	data   []byte  // varints: numbers, lengths, and positions in [families] and words
	starts []int32 // of each question in data
}

// Len returns the number of questions.
func (s *Sheet) Len() int { return len(s.starts) }

// question returns a new copy of a question.
func (s *Sheet) question(i int) *Question { return s.at(i).question() }

func (s *Sheet) at(i int) *unpacker { return &unpacker{s, s.data[s.starts[i]:]} }

// questions returns a new copy of every question.
func (s *Sheet) questions() []*Question {
	all := make([]*Question, s.Len())
	for i := range all {
		all[i] = s.question(i)
	}
	return all
}

// A packer writes a sheet.
type packer struct {
	*Sheet
	positions map[string]int // in words
	// recent holds the position last seen for each of a crude hash's values. It spares most lookups in the map.
	recent *[256]int
}

func newPacker(s *scene.Scene) packer {
	return packer{&Sheet{scene: s, words: []string{""}}, map[string]int{}, new([256]int)}
}

// close returns the sheet, without room to spare.
func (p packer) close() *Sheet {
	p.data = slices.Clone(p.data)
	return p.Sheet
}

func (p packer) question(q *Question) {
	p.starts = append(p.starts, int32(len(p.data))) //nolint:gosec // no scene has that many questions
	p.number(q.family.index)
	p.number(q.pole)
	for _, class := range q.classes {
		p.word(class)
	}
	p.wordList(q.Answers)
	p.wordList(q.borderline)
	p.numberList(q.Objects)
	p.number(len(q.Facts))
	for i := range q.Facts {
		f := &q.Facts[i]
		p.number(f.Subject)
		p.word(f.Relation)
		p.numberList(f.Anchors)
		p.word(f.Value)
	}
}

func (p packer) word(word string) {
	if word == "" {
		p.number(0)
		return
	}
	at := &p.recent[(len(word)*37+int(word[0])*11+int(word[len(word)/2]))%len(p.recent)]
	if p.words[*at] != word {
		if *at = p.positions[word]; *at == 0 {
			*at = len(p.words)
			p.positions[word], p.words = *at, append(p.words, word)
		}
	}
	p.number(*at)
}

func (p packer) number(n int) { p.data = binary.AppendVarint(p.data, int64(n)) }

func (p packer) wordList(words []string) {
	p.number(len(words))
	for _, word := range words {
		p.word(word)
	}
}

func (p packer) numberList(numbers []int) {
	p.number(len(numbers))
	for _, n := range numbers {
		p.number(n)
	}
}

// An unpacker reads what a packer wrote, in the same order.
type unpacker struct {
	*Sheet
	rest []byte
}

func (u *unpacker) key() Key {
	return Key{families[u.number()], u.number(), [3]string{u.word(), u.word(), u.word()}}
}

func (u *unpacker) question() *Question {
	return &Question{
		Key: u.key(), Scene: u.scene, Answers: unpackList(u, u.word), borderline: unpackList(u, u.word),
		Objects: unpackList(u, u.number), Facts: unpackList(u, u.fact),
	}
}

// sharedWords reads a list of words that must not be changed. Most have one word, and cost nothing.
func (u *unpacker) sharedWords() []string {
	list := *u
	if u.number() == 1 {
		at := u.number()
		return u.words[at : at+1 : at+1]
	}
	*u = list
	return unpackList(u, u.word)
}

func (u *unpacker) fact() scene.Fact {
	return scene.Fact{SceneID: u.scene.ID, Subject: u.number(), Relation: u.word(), Anchors: unpackList(u, u.number), Value: u.word()}
}

func (u *unpacker) word() string { return u.words[u.number()] }

func (u *unpacker) number() int {
	n, size := binary.Varint(u.rest)
	u.rest = u.rest[size:]
	return int(n)
}

func unpackList[T any](u *unpacker, unpack func() T) []T {
	list := make([]T, u.number())
	for i := range list {
		list[i] = unpack()
	}
	return list
}
