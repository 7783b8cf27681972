package dataset

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/scene"
)

// FuzzTables feeds the readers of the index, object tables, flat tables, VSI-Bench's boxes and GQA's graphs. What they take
// must be read again once it is saved.
func FuzzTables(f *testing.F) {
	index := filepath.Join(f.TempDir(), "scenes.parquet")
	saveErr := Save(index, &scene.Dataset{Scenes: []scene.Scene{{ID: "a", Objects: []scene.Object{{ID: 1, Label: "chair"}}}}})
	saved, err := os.ReadFile(index)
	if err = cmp.Or(saveErr, err); err != nil {
		f.Fatal(err)
	}
	testenv.FuzzFile(f, []string{
		string(saved), vsiExample,
		`{"scene_id":"a","objects":[{"id":1,"label":"chair","min":[0,0,0],"max":[1,1,1],"aliases":[4],"touches":[2]},{"id":2,"label":"desk","min":[1,0,0],"max":[2,1,1],"rgb":[9,9,9]}]}`,
		"scene_id,object_id,label,min_x,min_y,min_z,max_x,max_y,max_z\na,1,chair,0,0,0,1,1,1\n",
		`{"7":{"width":9,"height":9,"objects":{"1":{"name":"cup","x":1,"y":1,"w":2,"h":2,"attributes":["red"],"relations":[{"name":"on","object":"2"}]},"2":{"name":"desk"}}}}`,
	}, func(t *testing.T, path string) {
		d, err := Load([]string{path}, Options{})
		if !testenv.Accepted(t, path, err) {
			return
		}
		saved := path + ".jsonl"
		if err := Save(saved, d); err != nil {
			t.Fatal(err)
		}
		if again, err := Load([]string{saved}, Options{}); err != nil || len(again.Scenes) != len(d.Scenes) {
			t.Errorf("%d scenes were saved and not read back: %v", len(d.Scenes), err)
		}
	})
}

// FuzzAnnotations feeds the readers of ARKitScenes', 3RScan's and ScanNet++'s boxes, and of the files that list their rooms and classes.
func FuzzAnnotations(f *testing.F) {
	for _, seed := range []string{
		arkitExample, `{"segGroups":[{"id":1,"label":"bed","segments":[],"obb":` + turnedOBB + `}]}`,
		`[{"reference":"a","type":"test","scans":[{"reference":"b"}]}]`, "video_id,visit_id\n1,2\n", "class,instance_map_to\ncouch,sofa\n",
	} {
		f.Add(seed)
	}
	names := []string{"1" + arkitAnnotation, "semseg.v2.json", scanNetPPGroups}
	dirs, fills := []string{f.TempDir(), f.TempDir(), f.TempDir()}, []func(*testing.T, string){}
	for i, name := range names {
		fills = append(fills, testenv.Refilled(f, filepath.Join(dirs[i], name)))
	}
	readers := []scanReader{arkitScenes{}, threeRScan{}, scanNetPP{}}
	catalogs := []catalogFile{arkitCatalog[0], threeRScanCatalog[0], scanNetPPCatalog[2]}
	f.Fuzz(func(t *testing.T, text string) {
		for i, name := range names {
			fills[i](t, text)
			s, _, err := readers[i].scene(dirs[i])
			if testenv.Accepted(t, dirs[i], err) && slices.ContainsFunc(s.Objects, func(o scene.Object) bool { return o.Oriented == nil || !(o.Size().Len() >= 0) }) {
				t.Errorf("%s gave an object without a box: %+v", name, s.Objects)
			}
			path := filepath.Join(dirs[i], name)
			testenv.Accepted(t, path, catalogs[i].read(path, newCatalog()))
		}
	})
}
