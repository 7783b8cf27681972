package dataset

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const gqaFile = `{"5": {"width": 64, "location": "indoors", "height": 48, "objects": {
 "10": {"name": "mug", "x": 1, "y": 2, "w": 3, "h": 4, "attributes": ["red", "=light, \"blue\"", "red"], "relations": [
  {"name": "on", "object": "9"}, {"name": "on", "object": "9"}, {"name": "near", "object": "77"}, {"name": "near", "object": "10"}]},
 "11": {"name": "mug", "x": 1, "y": 2, "w": 3, "h": 4},
 "9": {"name": "desk", "x": 0, "y": 5, "w": 60, "h": 40, "relations": [{"name": "to the left of", "object": 11}]}}},
"6": {"width": 8, "height": 8, "objects": {}}}`

func TestGQAGraphsSurviveEveryTable(t *testing.T) {
	mug := pointcloud.Box{Min: pointcloud.Vec{1, 2}, Max: pointcloud.Vec{4, 6}}
	want := []scene.Scene{{
		ID: "5", Vocabulary: "gqa", Picture: &scene.Picture{File: "5.jpg", Width: 64, Height: 48},
		Objects: []scene.Object{
			{ID: 9, Label: "desk", Box: pointcloud.Box{Min: pointcloud.Vec{0, 5}, Max: pointcloud.Vec{60, 45}}},
			{ID: 10, Label: "mug", Box: mug, Attributes: []string{"red", `=light, "blue"`}},
			{ID: 11, Label: "mug", Box: mug},
		},
		Facts: []scene.Fact{
			{SceneID: "5", Subject: 9, Relation: "to the left of", Anchors: []int{11}},
			{SceneID: "5", Subject: 10, Relation: "on", Anchors: []int{9}},
		},
	}, {ID: "6", Vocabulary: "gqa", Picture: &scene.Picture{File: "6.jpg", Width: 8, Height: 8}}}
	graphs := testenv.File(t, "graphs.json", gqaFile)
	for _, name := range []string{"s.parquet", "s.jsonl", "s.csv"} {
		path := filepath.Join(t.TempDir(), name)
		if err := Save(path, &scene.Dataset{Scenes: want}); err != nil {
			t.Fatal(err)
		}
		var warnings string
		d, err := Load([]string{path, filepath.Dir(graphs)}, Options{Warn: func(w string) { warnings += w }})
		if err != nil || !reflect.DeepEqual(d.Scenes, want) {
			t.Fatalf("%s: got %+v, %v", name, d, err)
		}
		if !strings.Contains(warnings, "left out 2 relations") || !strings.Contains(warnings, "2 scenes given twice") {
			t.Errorf("%s: warnings %q", name, warnings)
		}
	}
}

func TestBadGQAGraphs(t *testing.T) {
	for want, text := range map[string]string{
		"cut short":                      gqaFile[:200],
		"more follows":                   gqaFile + gqaFile,
		`:1: picture 5: object 9 has no`: strings.Replace(gqaFile, `"desk"`, `""`, 1),
		`:6: picture 6: "width" holds`:   strings.Replace(gqaFile, `"width": 8`, `"width": "wide"`, 1),
		"plain whole number":             strings.Replace(gqaFile, `"11":`, `"x":`, 1),
		"the two differ":                 strings.Replace(gqaFile, `"6":`, `"5":`, 1),
	} {
		_, err := Load([]string{testenv.File(t, "g.json", text)}, Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
