package probes_test

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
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

func ExampleChoices() {
	questions := []record.Probe{{ID: "q1", Question: "Which is a metal?", Choices: []string{"tin", "oak", "wool"}, Answers: []string{"tin"}}}
	set, err := probes.Choices(questions, probes.ChoicesOptions{Orders: probes.RotatedOrders})
	if err != nil {
		panic(err)
	}
	for _, p := range set.Probes {
		fmt.Println(p.ID, p.Choices)
	}
	// Output:
	// q1/choices/original [tin oak wool]
	// q1/choices/1-2-0 [oak wool tin]
	// q1/choices/2-0-1 [wool tin oak]
}

func ExampleSpatial() {
	room := func(id string, chairs int) scene.Scene {
		s := scene.Scene{ID: id}
		for i := range chairs {
			o := scene.Object{ID: i, Label: "chair"}
			o.Min[0], o.Max = float64(i), [3]float64{float64(i) + 0.5, 0.5, 0.9}
			s.Objects = append(s.Objects, o)
		}
		return s
	}
	d := &scene.Dataset{Scenes: []scene.Scene{room("kitchen", 2), room("office", 3)}}
	set, err := probes.Spatial(d, probes.SpatialOptions{Types: []string{"quantity"}})
	if err != nil {
		panic(err)
	}
	for _, p := range set.Probes {
		fmt.Println(p.SceneID, p.Answers, p.Tags[record.PairTag])
	}
	// Output:
	// kitchen [2] scene
	// office [3] scene
}
