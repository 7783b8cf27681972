package match

import (
	"math"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func room(kind string, labels ...string) Context {
	s := &scene.Scene{Type: kind}
	for i, label := range labels {
		s.Objects = append(s.Objects, scene.Object{ID: i, Label: label})
	}
	return ContextOf(s, scene.DefaultLexicon())
}

func TestDistance(t *testing.T) {
	lounge := room("Lounge", "sofa", "table", "wall")
	for name, c := range map[string]struct {
		other Context
		want  float64
	}{
		"other words for the same": {room("lounge", "table", "couch", "couch", "object"), 0},
		"one class differs":        {room("Lounge", "couch", "piano"), 2.0 / 3},
		"twice as full":            {room("Lounge", "couch", "table", "piano", "lamp"), 1},
		"less what is asked":       {room("Lounge", "couch", "table", "piano").Without(func(c string) bool { return c == "piano" }), 0},
		"another type":             {room("Office", "couch", "table"), math.Inf(1)},
	} {
		if got := Distance(lounge, c.other); got != c.want && math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: distance %v, want %v", name, got, c.want)
		}
	}
}
