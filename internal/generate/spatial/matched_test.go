package spatial

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

// A room is a type, its labels, and what is near the door.
type room struct{ kind, labels, answer string }

func matchedOf(rooms ...room) []Pair {
	var sheets []*Sheet
	for i, r := range rooms {
		s := &scene.Scene{ID: "room" + strconv.Itoa(i), Type: r.kind}
		for label := range strings.FieldsSeq("door " + r.labels) {
			add(s, label, vec{}, vec{1, 1, 1})
		}
		p := newPacker(s)
		p.question(&Question{Key: Key{nextTo, 0, [3]string{"door"}}, Answers: []string{r.answer}})
		sheets = append(sheets, p.close())
	}
	return MatchedPairs(sheets, scene.DefaultLexicon(), 1000, 1)
}

func TestMatchedRoomsCannotBeToldApart(t *testing.T) {
	for name, c := range map[string]struct {
		other room
		want  int
	}{
		"alike":                    {room{"office", "lamp chair desk", "chair"}, 1},
		"another type":             {room{"Bedroom", "lamp chair desk", "chair"}, 0},
		"it lacks the answer":      {room{"Office", "chair desk", "chair"}, 0},
		"its answer is lacking":    {room{"Office", "lamp chair desk bed", "bed"}, 0},
		"far more of its answer":   {room{"Office", "lamp chair chair chair desk", "chair"}, 0},
		"mostly different classes": {room{"Office", "lamp chair bed sink toilet stove piano mirror radiator", "chair"}, 0},
	} {
		if got := matchedOf(room{"Office", "lamp chair desk", "lamp"}, c.other); len(got) != c.want {
			t.Errorf("%s: %d pairs, want %d", name, len(got), c.want)
		}
	}
}

func TestMatchedPairsOfAnOpenQuestionShareNoText(t *testing.T) {
	var rooms []room
	for two := range slices.Chunk(strings.Fields("lamp chair bed sink toilet stove piano mirror radiator desk"), 2) {
		labels := strings.Join(two, " ")
		rooms = append(rooms, room{labels, labels, two[0]}, room{labels, labels, two[1]})
	}
	pairs, texts := matchedOf(rooms...), map[string]bool{}
	for _, p := range pairs {
		texts[p.Original.Text(p.Wording(7))] = true
	}
	if want := len(templatesOf[nextTo.name]); len(pairs) != want || len(texts) != want {
		t.Errorf("%d pairs in %d texts, want %d of each", len(pairs), len(texts), want)
	}
}
