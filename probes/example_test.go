package probes_test

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

func Example() {
	set := probes.Opposite([]record.Probe{
		{ID: "q1", SceneID: "nursery", Question: "Where is the globe?", Answers: []string{"left of crib"}},
		{ID: "q2", SceneID: "nursery", Question: "What is next to the crib?", Answers: []string{"easel"}},
	})
	for _, p := range set.Probes {
		fmt.Println(p.ID, p.Question, p.Answers)
	}
	fmt.Println(set.Skipped)
	// Output:
	// q1/opposite/original What is to the left of the crib? [globe]
	// q1/opposite/variant What is to the right of the crib? []
	// map[the relation has no opposite:1]
}

func ExampleRandomScene() {
	questions := []record.Probe{{ID: "q1", SceneID: "kitchen", Question: "What color is the rug?", Answers: []string{"red"}}}
	set := probes.RandomScene(questions, probes.RandomSceneOptions{Pool: probes.Pool{"kitchen": "", "office": ""}})
	for _, p := range probes.WithRepeats(set.Probes) {
		fmt.Println(p.Role, p.SceneID, p.Answers)
	}
	// Output:
	// original kitchen [red]
	// variant office []
	// repeat kitchen [red]
}
