package spatial

import (
	"encoding/binary"
	"slices"

	"github.com/sceneprobe/sceneprobe/scene"
)

// A Sheet holds the questions of one scene, packed to about a tenth of their size. All scenes must be
// asked before any is paired, and few of their questions are used.
type Sheet struct {
	scene    *scene.Scene
	families []*family
	words    []string
	data     []byte  // varints: numbers, lengths, and positions in families and words
	starts   []int32 // of each question in data
}

// NewSheet packs what [Ask] gave.
func NewSheet(questions []Question) *Sheet {
	s := &Sheet{starts: make([]int32, len(questions))}
	p := packer{Sheet: s, positions: map[string]int{}}
	for i := range questions {
		s.scene, s.starts[i] = questions[i].Scene, int32(len(s.data)) //nolint:gosec // the questions took ten times as much
		p.question(&questions[i])
	}
	s.data = slices.Clone(s.data)
	return s
}

// Len returns the number of questions.
func (s *Sheet) Len() int { return len(s.starts) }

func (s *Sheet) key(i int) Key { return (&unpacker{s, s.data[s.starts[i]:]}).key() }

// question returns a new copy of a question.
func (s *Sheet) question(i int) *Question { return (&unpacker{s, s.data[s.starts[i]:]}).question() }

type packer struct {
	*Sheet
	positions map[string]int // in words
}

func (p packer) question(q *Question) {
	if !slices.Contains(p.families, q.family) {
		p.families = append(p.families, q.family)
	}
	p.number(slices.Index(p.families, q.family))
	p.number(q.pole)
	for _, class := range q.classes {
		p.word(class)
	}
	packList(p, q.Answers, p.word)
	packList(p, q.borderline, p.word)
	packList(p, q.Objects, p.number)
	packList(p, q.Facts, p.fact)
}

func (p packer) fact(f scene.Fact) {
	p.number(f.Subject)
	p.word(f.Relation)
	packList(p, f.Anchors, p.number)
	p.word(f.Value)
}

func (p packer) word(word string) {
	at, known := p.positions[word]
	if !known {
		at = len(p.words)
		p.positions[word], p.words = at, append(p.words, word)
	}
	p.number(at)
}

func (p packer) number(n int) { p.data = binary.AppendVarint(p.data, int64(n)) }

func packList[T any](p packer, list []T, pack func(T)) {
	p.number(len(list))
	for _, item := range list {
		pack(item)
	}
}

// An unpacker reads what a packer wrote, in the same order.
type unpacker struct {
	*Sheet
	rest []byte
}

func (u *unpacker) key() Key {
	return Key{u.families[u.number()], u.number(), [3]string{u.word(), u.word(), u.word()}}
}

func (u *unpacker) question() *Question {
	return &Question{
		Key: u.key(), Scene: u.scene, Answers: unpackList(u, u.word), borderline: unpackList(u, u.word),
		Objects: unpackList(u, u.number), Facts: unpackList(u, u.fact),
	}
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
