package descriptions

import (
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestOnlyPlantedSentencesNameWhatIsNotThere(t *testing.T) {
	s := &scene.Scene{ID: "den", Objects: []scene.Object{
		{ID: 0, Label: "desk", Box: pointcloud.Box{Max: pointcloud.Vec{2, 1, 0.7}}},
		{ID: 1, Label: "lamp", Box: pointcloud.Box{Min: pointcloud.Vec{0.2, 0.2, 0.7}, Max: pointcloud.Vec{0.4, 0.4, 1.1}}},
	}}
	planted := 0
	for seed := range uint64(30) {
		o := Options{Seed: seed, Errors: float64(seed%2) / 2}
		d := Describe(s, o)
		if d.Text != Describe(s, o).Text {
			t.Fatal("one seed gave two texts")
		}
		for _, st := range d.Statements {
			sentence := d.Text[st.Start:st.End]
			there := strings.Contains(sentence, "desk") || strings.Contains(sentence, "lamp")
			if st.False && o.Errors == 0 || st.Kind == Object && there == st.False {
				t.Errorf("%q is marked false: %v", sentence, st.False)
			}
			if st.False {
				planted++
			}
		}
	}
	if planted == 0 {
		t.Error("no error was planted")
	}
}
