package scene_test

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/scene"
)

func ExampleLexicon() {
	l := scene.DefaultLexicon()
	fmt.Println(l.Class("sofas"), l.Name("television"), l.IsA("office chair", "chair"), l.Related("desk", "table"))
	fmt.Println(l.Find("Two coffee tables face the TV."))
	// Output:
	// couch TV true true
	// [{coffee table 4 17 true} {tv 27 29 false}]
}
