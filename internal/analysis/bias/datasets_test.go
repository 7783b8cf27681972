package bias_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

func TestDatasetsSideBySide(t *testing.T) {
	few := []string{"chair", "sofa"}
	d := &scene.Dataset{Scenes: []scene.Scene{
		{ID: "1", Room: "visit", Dataset: "arkitscenes", Classes: few, Objects: []scene.Object{{Label: "sofa"}}},
		{ID: "2", Room: "visit", Dataset: "arkitscenes", Classes: few, Objects: []scene.Object{{Label: "chair"}}},
		{ID: "scene0000_00", Objects: []scene.Object{{Label: "couch"}, {Label: "door"}}},
		{ID: "scene0001_00", Objects: []scene.Object{{Label: "office chair"}, {Label: "door"}}},
	}}
	r, err := bias.Measure(d, "", stats.PerRoom)
	if err != nil || r.AddDatasets(d, scene.DefaultLexicon()) != nil {
		t.Fatal(err)
	}
	const want = "[{arkitscenes 2 1 [{{chair 1 1} 1} {{couch 1 1} 1}]} {scannet 2 2 [{{door 2 1} 2} {{chair 1 0.5} 2} {{couch 1 0.5} 2} {{office chair 1 0.5} 2}]}]"
	if got := fmt.Sprint(r.Datasets); got != want {
		t.Errorf("got %s", got)
	}
	if r.Classes[0] != (stats.ClassFrequency{Label: "door", Count: 2, Frequency: 1}) || !strings.Contains(r.Warnings[0], "leave out 2 of 4") {
		t.Errorf("scenes that say nothing of doors were counted: %v, %q", r.Classes, r.Warnings)
	}
	d.Scenes = d.Scenes[:2]
	for _, complete := range []bool{true, false} {
		if r, err := bias.Measure(d, "", stats.PerScan); err != nil || r.Complete != complete {
			t.Errorf("with the classes %v: %+v, %v", d.Scenes[0].Classes, r, err)
		}
		d.Scenes[0].Classes = few[1:]
	}
}

func TestAShareOfFewScansIsPrintedAsACount(t *testing.T) {
	d := &scene.Dataset{Scenes: []scene.Scene{
		{ID: "1", Dataset: "arkitscenes", Classes: []string{"chair", "sink"}, Objects: []scene.Object{{Label: "sink"}}},
		{ID: "2", Dataset: "arkitscenes", Classes: []string{"chair"}, Objects: []scene.Object{{Label: "chair"}}},
		{ID: "scene0000_00", Objects: []scene.Object{{Label: "chair"}}},
	}}
	r, err := bias.Measure(d, "", stats.PerScan)
	if err != nil || r.AddDatasets(d, scene.DefaultLexicon()) != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(r.Tables(10)); !strings.Contains(got, "sink 1 of 1") || strings.Contains(got, "1 of 2") {
		t.Errorf("got %s", got)
	}
}
