package answer

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestCensusDoubtsRareDrabColors(t *testing.T) {
	painted := func(rgb [3]uint8) *scene.Scene {
		s := study()
		s.Objects[7].RGB = &rgb // the refrigerator
		return s
	}
	white, black, red := [3]uint8{240, 240, 240}, [3]uint8{12, 12, 12}, [3]uint8{170, 25, 25}
	rooms := []*Room{NewRoom(painted(black), scene.DefaultLexicon()), NewRoom(painted(red), scene.DefaultLexicon())}
	for range 10 {
		rooms = append(rooms, NewRoom(painted(white), scene.DefaultLexicon()))
	}
	for rgb, want := range map[[3]uint8]bool{white: true, black: false, red: true} {
		a, err := ask(t, painted(rgb), "What color is the fridge?", Proven)
		if err != nil {
			t.Fatal(rgb, err)
		}
		if got := NewCensus(rooms).Credible(a); got != want {
			t.Errorf("%s: credible is %v", a.Texts, got)
		}
	}
}
