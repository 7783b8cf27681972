package facts

import (
	"bytes"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// FuzzCheck checks that whatever Check writes, it reads again with the same verdicts.
func FuzzCheck(f *testing.F) {
	d := &scene.Dataset{Scenes: []scene.Scene{{ID: "s", Objects: []scene.Object{
		{ID: 0, Label: "desk", Box: pointcloud.Box{Max: pointcloud.Vec{1.4, 0.7, 0.75}}, RGB: &[3]uint8{118, 74, 40}},
		{ID: 1, Label: "lamp", Box: pointcloud.Box{Min: pointcloud.Vec{0.1, 0.1, 0.75}, Max: pointcloud.Vec{0.3, 0.3, 1.2}}},
	}}}}
	seeds := []string{
		`{"scene_id":"s","subject":1,"relation":"on","anchors":[0],"note":NaN}` + "\n" + `{"scene_id":"t","subject":1,"relation":"left","anchors":[0,2]}`,
		`{"v":1,"facts":[{"scene_id":"s","subject":0,"relation":"color","value":"brown","holds":false}]}`,
		"scene_id,subject,relation,anchors,value\ns,1.0,Taller,[0],\ns,0,count,,1\n",
	}
	testenv.FuzzFile(f, seeds, func(t *testing.T, path string) {
		first, err := Check(path, d, relations.Options{})
		if !testenv.Accepted(t, path, err) {
			return
		}
		var written bytes.Buffer
		if err := fileio.EncodeLines(&written, first.Rows); err != nil {
			t.Fatal(err)
		}
		second, err := Check(testenv.File(t, "checked.jsonl", written.String()), d, relations.Options{})
		if err != nil {
			t.Fatalf("%v, in\n%s", err, &written)
		}
		for relation, n := range first.tallies {
			if again := second.tallies[relation]; again == nil || *again != *n {
				t.Errorf("%s: %v, then %v, in\n%s", relation, n, again, &written)
			}
		}
	})
}
