package scene_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/sceneprobe/sceneprobe/scene"
)

func Example() {
	var s scene.Scene
	line := `{"scene_id":"scene0011_01","objects":[{"id":4,"label":"couch","min":[0,0,0],"max":[2,1,0.8]}]}`
	if err := json.Unmarshal([]byte(line), &s); err != nil {
		log.Fatal(err)
	}
	d := scene.Dataset{Scenes: []scene.Scene{s}, Labels: scene.LabelTable{"nyu40": {"couch": "sofa"}}}
	nyu40, _, err := d.Relabel("nyu40")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.RoomID(), nyu40.Scene("scene0011_01").Object(4).Label)
	// Output: scene0011 sofa
}
