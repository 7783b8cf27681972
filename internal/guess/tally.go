package guess

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
)

// A cue is something that may be true of a query, such as a word in a question of some kind.
type cue struct {
	source     source
	kind, text string
	class      int32 // a class, a room's type or an option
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
	counts []int32
	byRoom map[string][]*query
	held   []string

	ids      map[string]int32 // of answers in normal form
	written  map[string]int32 // of answers as written
	normal   []string
	spelling []string // each answer as first written
}

func newTally() *tally {
	return &tally{rows: map[cue]*row{}, byRoom: map[string][]*query{}, ids: map[string]int32{}, written: map[string]int32{}}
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
		id = int32(len(t.normal))
		t.ids[normal], t.normal, t.spelling = id, append(t.normal, normal), append(t.spelling, answer)
	}
	t.written[answer] = id
	return id
}

func (t *tally) learn(queries []*query) {
	cells := map[[2]int32]int32{}
	for _, q := range queries {
		for _, r := range append(slices.Concat(q.cues[:]...), q.offers...) {
			q.cells = append(q.cells, r.id)
			for _, answer := range q.truths {
				cell, seen := cells[[2]int32{r.id, answer}]
				if !seen {
					cell = t.newCell()
					cells[[2]int32{r.id, answer}], r.entries = cell, append(r.entries, entry{answer, cell})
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
