package record_test

import (
	"encoding/json"
	"fmt"

	"github.com/sceneprobe/sceneprobe/record"
)

func ExampleProbe() {
	var p record.Probe
	if err := json.Unmarshal([]byte(`{"id":1,"scene_id":"scene0011_01","question":"Is it lit?","choices":["yes","no"]}`), &p); err != nil {
		panic(err)
	}
	fmt.Println(p.Kind, p.Role, p.RoomID())
	fmt.Println(p.Prompt())
	// Output:
	// qa original scene0011
	// Is it lit?
	// A. yes
	// B. no
	// Answer with the letter of the right option.
}
