package relations_test

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

var study = &scene.Scene{ID: "study", Objects: []scene.Object{
	{ID: 0, Label: "desk", Box: pointcloud.Box{Max: pointcloud.Vec{1.4, 0.7, 0.75}}},
	{ID: 1, Label: "lamp", Box: pointcloud.Box{Min: pointcloud.Vec{0.1, 0.1, 0.75}, Max: pointcloud.Vec{0.3, 0.3, 1.2}}, RGB: &[3]uint8{200, 20, 20}},
}}

func Example() {
	g := relations.New(study, relations.Options{})
	fmt.Println(g.Test(1, relations.On, 0))
	fmt.Println(g.Test(1, relations.Under, 0))
	fmt.Println(g.Test(1, relations.Left, 0)) // the desk has no front
	// Output:
	// yes
	// no
	// unknown
}

func ExampleGraph_Facts() {
	for _, f := range relations.New(study, relations.Options{}).Facts() {
		fmt.Println(f.Subject, f.Relation, f.Anchors)
	}
	// Output:
	// 0 supports [1]
	// 0 near [1]
	// 1 on [0]
	// 1 near [0]
}

func ExampleGraph_Judge() {
	g := relations.New(study, relations.Options{})
	for _, color := range []string{"red", "orange", "blue"} {
		fmt.Println(color, g.Judge(scene.Fact{Subject: 1, Relation: "color", Value: color}))
	}
	// Output:
	// red yes
	// orange barely no
	// blue no
}
