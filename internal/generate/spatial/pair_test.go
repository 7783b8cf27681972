package spatial

import (
	"slices"
	"strconv"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// pairsOf pairs questions that are each from a room of their own, unless they name a scene.
func pairsOf(questions ...Question) []Pair {
	var sheets []*Sheet
	for i, q := range questions {
		if q.Scene == nil {
			q.Scene = &scene.Scene{ID: "room" + strconv.Itoa(i)}
		}
		p := newPacker(q.Scene)
		p.question(&q)
		sheets = append(sheets, p.close())
	}
	return Pairs(sheets, scene.DefaultLexicon(), 1000, 1)
}

func TestNoReplyPassesForBothSides(t *testing.T) {
	type list = []string
	for _, c := range []struct {
		family           *family
		a, borderline, b list
		want             int
	}{
		{nextTo, list{"lamp"}, nil, list{"bed"}, 1},
		{nextTo, list{"lamp", "bed"}, nil, list{"bed"}, 0},
		{nextTo, list{"lamp"}, list{"bed"}, list{"bed"}, 0},
		{nextTo, list{"desk"}, nil, list{"table"}, 0},
		{nextTo, list{"chair"}, nil, list{"office chair"}, 0},
		{colorOf, list{"red"}, nil, list{"blue"}, 1},
		{colorOf, list{"beige"}, nil, list{"brown"}, 0},
		{shapeOf, list{"square"}, nil, list{"rectangular"}, 0},
	} {
		key := Key{c.family, 0, [3]string{"couch"}}
		if got := pairsOf(Question{Key: key, Answers: c.a, borderline: c.borderline}, Question{Key: key, Answers: c.b}); len(got) != c.want {
			t.Errorf("%v (nearly %v) against %v: %d pairs, want %d", c.a, c.borderline, c.b, len(got), c.want)
		}
	}
}

func TestTwoScansOfOneRoomMakeNoPair(t *testing.T) {
	key := Key{colorOf, 0, [3]string{"couch"}}
	if got := pairsOf(
		Question{Key: key, Answers: []string{"red"}, Scene: &scene.Scene{ID: "scene0001_00"}},
		Question{Key: key, Answers: []string{"blue"}, Scene: &scene.Scene{ID: "scene0001_01"}},
	); len(got) > 0 {
		t.Errorf("got %d pairs", len(got))
	}
}

func TestACommonAnswerEarnsNothing(t *testing.T) {
	var questions []Question
	for _, answer := range slices.Concat(slices.Repeat([]string{"no"}, 50), slices.Repeat([]string{"yes"}, 4)) {
		questions = append(questions, Question{Key: Key{anyOn, 0, [3]string{"lamp", "desk"}}, Answers: []string{answer}})
	}
	pairs, yesFirst := pairsOf(questions...), 0
	for _, p := range pairs {
		if p.Differs() != record.ScenePair || p.Original.Answers[0] == p.Variant.Answers[0] {
			t.Errorf("%s pair of %v and %v", p.Differs(), p.Original.Answers, p.Variant.Answers)
		}
		if p.Original.Answers[0] == "yes" {
			yesFirst++
		}
	}
	if len(pairs) != 4*mostUses || 2*yesFirst != len(pairs) {
		t.Errorf("%d pairs, %d with the yes first; want %d, and half", len(pairs), yesFirst, 4*mostUses)
	}
}

func TestQuotas(t *testing.T) {
	for _, c := range []struct {
		supply, want []int
		limit        int
	}{
		{[]int{100, 2, 100}, []int{5, 2, 5}, 12},
		{[]int{3, 0, 4}, []int{3, 0, 4}, 12},
		{[]int{900, 10, 10, 10, 10, 10}, []int{25, 10, 10, 10, 10, 10}, 0}, // a third of 75
		{[]int{900, 0, 10}, []int{900, 0, 10}, 0},
	} {
		if got := quotas(c.supply, c.limit); !slices.Equal(got, c.want) {
			t.Errorf("%v, limit %d: got %v, want %v", c.supply, c.limit, got, c.want)
		}
	}
}
