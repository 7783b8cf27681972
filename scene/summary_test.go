package scene

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

func summarized() Scene {
	box := func(x float64) pointcloud.Box { return pointcloud.Box{Max: pointcloud.Vec{x, 1, 1}} }
	return Scene{ID: "loft", Objects: []Object{
		{
			ID: 1, Label: "table", Box: box(1), Touches: []int{2, 3}, Dominant: &Dominant{[3]uint8{90, 60, 0}, 0.75},
			Footprint: &Footprint{Center: [2]float64{0.5, -0.25}, Length: 1.2, Width: 0.8, Angle: 0.3, Hull: 0.9, Fill: 0.7},
		},
		{ID: 2, Label: "cup", Box: box(2), Touches: []int{1}},
		{ID: 3, Label: "cup", Box: box(3), Touches: []int{}},
		{ID: 4, Label: "cup", Box: box(4)},
	}}
}

func TestSummariesSurviveEveryFormat(t *testing.T) {
	want := summarized()
	d := &Dataset{Scenes: []Scene{want}}
	var csv, index bytes.Buffer
	line, err := json.Marshal(want)
	var fromJSON Scene
	for _, err := range []error{err, json.Unmarshal(line, &fromJSON), WriteCSV(&csv, d), WriteIndex(&index, d)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	fromCSV, err := ParseCSV("a.csv", csv.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	fromIndex, err := ReadIndex(bytes.NewReader(index.Bytes()), int64(index.Len()))
	if err != nil {
		t.Fatal(err)
	}
	relabelled, _, err := d.Relabel(Raw)
	if err != nil {
		t.Fatal(err)
	}
	for name, got := range map[string]Scene{"JSON": fromJSON, "CSV": fromCSV.Scenes[0], "index": fromIndex.Scenes[0], "Relabel": relabelled.Scenes[0]} {
		if !reflect.DeepEqual(got.Objects, want.Objects) {
			t.Errorf("%s: %+v", name, got.Objects)
		}
	}
}

func TestMergeCopiesRedirectsTouches(t *testing.T) {
	s := summarized()
	s.Objects[2].Box, s.Objects[2].Touches, s.Objects[2].Dominant = s.Objects[1].Box, []int{1, 2, 4}, &Dominant{Share: 1}
	MergeCopies(&s)
	got := [][]int{s.Objects[0].Touches, s.Objects[1].Touches, s.Objects[2].Touches}
	if !reflect.DeepEqual(got, [][]int{{2}, {1, 4}, nil}) || s.Objects[1].Dominant == nil {
		t.Errorf("touches %v, dominant %v", got, s.Objects[1].Dominant)
	}
}

func TestBadSummariesAreNamed(t *testing.T) {
	for extra, want := range map[string]string{
		`"footprint":{"center":[0,0],"length":1}`: `"footprint" needs`,
		`"footprint":{"center":[0]}`:              `"footprint.center" has 1`,
		`"dominant":{"rgb":[9,9,9],"share":80}`:   `share from 0 to 1`,
		`"dominant":{"rgb":[300,9,9],"share":1}`:  `0 to 255`,
	} {
		var s Scene
		err := json.Unmarshal([]byte(`{"scene_id":"a","objects":[{"id":1,"label":"cup","min":[0,0,0],"max":[1,1,1],`+extra+`}]}`), &s)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", extra, err)
		}
	}
}
