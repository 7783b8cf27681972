package dialogue

import (
	"math"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

func TestLedgerKeepsYesAndNoLevel(t *testing.T) {
	v, l := viewOf(study()), &ledger{kinds: map[kind]int{}, leads: map[form]int{}}
	enter := func(q *question, answer string) { // as a turn between the first and the last
		d := draft{shown: &change{}}
		for i := range d.turns {
			d.turns[i].question = &question{kind: queryColor}
		}
		d.turns[1].question, d.turns[1].drawn = q, answer
		l.enter(&d)
	}
	isRed := &question{kind: verifyColor, topic: &path{}, color: "red"}
	for range slack {
		if !l.admits(isRed, yes, slot{turn: 2}) {
			t.Fatal("a yes within the slack is refused")
		}
		enter(isRed, yes)
	}
	if l.admits(isRed, yes, slot{turn: 2}) || !l.admits(isRed, no, slot{turn: 2}) {
		t.Error("after a run of yeses, want only a no")
	}
	lampOnDesk := &question{kind: verifyRelation, topic: v.the("", "lamp"), relation: on, other: v.the("", "desk")}
	deskOnLamp := &question{kind: verifyRelation, topic: lampOnDesk.other, relation: on, other: lampOnDesk.topic}
	if l.admits(lampOnDesk, no, slot{turn: 2}) {
		t.Error("a no is admitted before any yes about the same classes")
	}
	if enter(lampOnDesk, yes); !l.admits(lampOnDesk, no, slot{turn: 2}) || l.admits(deskOnLamp, no, slot{turn: 2}) {
		t.Error("a yes should admit a no about the same classes, in the same order only")
	}
}

func TestQuotaKeepsTheMix(t *testing.T) {
	shares := map[edit.Op]float64{edit.Remove: 0.2, edit.Recolor: 0.8}
	q, rng := &quota{ops: shares, controls: 0.25, made: map[design]int{}}, seeded.Rand(1)
	for range 200 {
		q.enter(q.open(rng)[0])
	}
	for _, op := range ops {
		for control, side := range map[bool]float64{true: 0.25, false: 0.75} {
			if got, want := q.made[design{op, control}], 200*side*shares[op]; math.Abs(float64(got)-want) > 1 {
				t.Errorf("%s, control %t: %d of 200, want %g", op, control, got, want)
			}
		}
	}
}
