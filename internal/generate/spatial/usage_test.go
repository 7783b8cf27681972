package spatial

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestUsageNeedsAPlainLeadOverAllThatCouldServe(t *testing.T) {
	for name, c := range map[string]struct {
		label string
		x     float64 // where it starts; the chair starts at 2, and the door ends at 0.1
		want  string
	}{
		"a nearer lamp":           {"lamp", 1, "chair"},
		"a nearer couch":          {"couch", 1, "couch"},
		"a farther couch":         {"couch", 3, "chair"},
		"a couch about as near":   {"couch", 2.1, ""},
		"a nearer bed":            {"bed", 1, ""},
		"a nearer stack":          {"stack of chairs", 1, ""},
		"a nearer nameless thing": {"object", 1, ""},
		"a nearer unknown thing":  {"pew", 1, ""},
	} {
		s := &scene.Scene{ID: "hall"}
		add(s, "door", vec{0, 0, 0}, vec{0.1, 1, 2})
		add(s, "chair", vec{2, 0, 0}, vec{2.5, 0.5, 0.9})
		add(s, c.label, vec{c.x, 0.5, 0}, vec{c.x + 0.5, 1, 0.9})
		got := ""
		for _, q := range Ask(relations.New(s, relations.Options{}), usage).questions() {
			if q.String() == "nearest-for/0/door/sit on" {
				got = q.Answers[0]
			}
		}
		if got != c.want {
			t.Errorf("with %s, the answer is %q, want %q", name, got, c.want)
		}
	}
}

func TestUsageDoesNotReachThroughAWall(t *testing.T) {
	s := &scene.Scene{ID: "flat"}
	add(s, "toilet", vec{0, 0, 0}, vec{0.6, 0.5, 0.8})
	add(s, "stove", vec{1.2, 0, 0}, vec{1.8, 0.6, 0.9})
	if Ask(relations.New(s, relations.Options{}), usage).Len() == 0 {
		t.Fatal("nothing is asked without the wall")
	}
	add(s, "wall", vec{0.8, -2, 0}, vec{0.9, 2, 2.5})
	if got := Ask(relations.New(s, relations.Options{}), usage).questions(); len(got) > 0 {
		t.Errorf("%s is asked through the wall", got[0].Key)
	}
}
