package guess

import (
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
)

// A cue is something that may be true of a query, such as a word in a question of some kind.
type cue struct {
	source     source
	kind, text string
	class      int32 // a class or a room's type
}

// A row says where a tally counts the queries that have one cue.
type row struct {
	id      int32 // the cell that counts them all
	entries []entry
}

// An entry is the cell that counts those of a row's queries that have an answer.
type entry struct{ answer, cell int32 }

// A tally counts answers by cue. Holding a room out takes its queries from the counts, which is far cheaper
// than counting the rest again.
type tally struct {
	rows   map[cue]*row
	traits map[traitKey]trait
	cells  map[[2]int32]int32 // by row and answer
	counts []int32
	byRoom map[string][]*query
	held   []string

	ids      map[string]int32 // of answers in normal form
	written  map[string]int32 // of answers as written
	normal   []string
	spelling []string  // each answer as first written
	value    []float64 // of each answer that is a number
	numbers  map[float64]int32
}

func newTally() *tally {
	return &tally{
		rows: map[cue]*row{}, traits: map[traitKey]trait{}, cells: map[[2]int32]int32{}, numbers: map[float64]int32{},
		byRoom: map[string][]*query{}, ids: map[string]int32{}, written: map[string]int32{},
	}
}

func (t *tally) newCell() int32 {
	t.counts = append(t.counts, 0)
	return int32(len(t.counts) - 1)
}

func (t *tally) row(c cue) *row {
	r := t.rows[c]
	if r == nil {
		r = &row{id: t.newCell()}
		t.rows[c] = r
	}
	return r
}

func (t *tally) answerID(answer string) int32 {
	id, seen := t.written[answer]
	if seen {
		return id
	}
	normal := reply.Normalize(answer)
	if id, seen = t.ids[normal]; !seen {
		id = t.newAnswer(normal, answer, 0)
		t.ids[normal] = id
	}
	t.written[answer] = id
	return id
}

// numberID goes by the value, since the normal form of text would take 2.5 for 25.
func (t *tally) numberID(value float64) int32 {
	if _, seen := t.numbers[value]; !seen {
		text := strconv.FormatFloat(value, 'f', -1, 64)
		t.numbers[value] = t.newAnswer(text, text, value)
	}
	return t.numbers[value]
}

func (t *tally) newAnswer(normal, spelling string, value float64) int32 {
	t.normal, t.spelling, t.value = append(t.normal, normal), append(t.spelling, spelling), append(t.value, value)
	return int32(len(t.normal) - 1)
}

func (t *tally) learn(queries []*query) {
	for _, q := range queries {
		q.cells = t.traitCells(q)
		for _, r := range slices.Concat(q.cues[:]...) {
			q.cells = append(q.cells, r.id)
			for _, answer := range q.truths {
				cell, seen := t.cells[[2]int32{r.id, answer}]
				if !seen {
					cell = t.newCell()
					t.cells[[2]int32{r.id, answer}], r.entries = cell, append(r.entries, entry{answer, cell})
				}
				q.cells = append(q.cells, cell)
			}
		}
		room := q.probe.RoomID()
		t.byRoom[room] = append(t.byRoom[room], q)
	}
	for room := range t.byRoom {
		t.add(room, 1)
	}
}

func (t *tally) add(room string, times int32) {
	for _, q := range t.byRoom[room] {
		for _, cell := range q.cells {
			t.counts[cell] += times
		}
	}
}

// holdOut leaves the counts as if these rooms, and no others, had never been learnt.
func (t *tally) holdOut(rooms []string) {
	for _, room := range t.held {
		if !slices.Contains(rooms, room) {
			t.add(room, 1)
		}
	}
	for _, room := range rooms {
		if !slices.Contains(t.held, room) {
			t.add(room, -1)
		}
	}
	t.held = rooms
}
