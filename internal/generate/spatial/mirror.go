package spatial

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/record"
)

// A turn is a question with its answers before and after. Names say little of which side a thing is on,
// and seldom recur in threes, so a viewer's questions of left or right count as one, whatever they name.
type turn struct {
	key      Key
	from, to string
}

func (c change) turn() turn {
	k := c.Original.Key
	if k.family == viewerSide {
		k.classes = [3]string{}
	}
	return turn{k, strings.Join(c.Original.Answers, "/"), strings.Join(c.Variant.Answers, "/")}
}

// Limits that keep the set varied.
const (
	mostPerEdit = 3  // pairs from one edited scene
	mostPerTurn = 16 // pairs with the same question and the same answers before and after
)

// A queue is the changes of one type that one kind of edit makes.
type queue struct {
	op      edit.Op
	changes []change
	taken   int
}

// mirrored chooses up to limit changes, each beside its reverse from another room. The next always comes
// from the kind of edit that has given fewest so far, and within it from the type that has. A kind
// that has a third of the limit is taken only as a reverse.
func mirrored(changes []change, limit int, seed uint64) (chosen [][2]change) {
	var queues []*queue
	byKind, byTurn := map[[2]string]*queue{}, map[turn][]change{}
	kind := func(c change) [2]string { return [2]string{string(c.Edit), c.Original.Type()} }
	for _, c := range shuffled(changes, seed, record.EditPair) {
		if byKind[kind(c)] == nil {
			byKind[kind(c)] = &queue{op: c.Edit}
			queues = append(queues, byKind[kind(c)])
		}
		byKind[kind(c)].changes = append(byKind[kind(c)].changes, c)
		byTurn[c.turn()] = append(byTurn[c.turn()], c)
	}
	ops, turns, used := map[edit.Op]int{}, map[turn]int{}, map[*Question][]turn{}
	free := func(c change) bool { // a question may serve again, with another answer after the edit
		return len(used[c.Original]) < mostUses && !slices.Contains(used[c.Original], c.turn()) && c.uses < mostPerEdit
	}
	for len(queues) > 0 && 2*len(chosen)+2 <= limit {
		q := slices.MinFunc(queues, func(a, b *queue) int { return cmp.Or(ops[a.op]-ops[b.op], a.taken-b.taken) })
		c := q.changes[0]
		if q.changes = q.changes[1:]; len(q.changes) == 0 {
			queues = slices.DeleteFunc(queues, func(other *queue) bool { return other == q })
		}
		t := c.turn()
		if !free(c) || t.key == c.Original.Key && turns[t] >= mostPerTurn || 3*ops[c.Edit] >= limit {
			continue
		}
		two := [2]change{c}
		for _, r := range byTurn[turn{t.key, t.to, t.from}] {
			if (two[1].trial == nil || ops[r.Edit] < ops[two[1].Edit]) && free(r) && r.Original.Scene.RoomID() != c.Original.Scene.RoomID() {
				two[1] = r
			}
		}
		if two[1].trial == nil {
			continue
		}
		for _, c := range two {
			used[c.Original] = append(used[c.Original], c.turn())
			c.uses++
			ops[c.Edit]++
			turns[c.turn()]++
			byKind[kind(c)].taken++
		}
		chosen = append(chosen, two)
	}
	return chosen
}
