package relations_test

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func Example() {
	s := &scene.Scene{ID: "study", Objects: []scene.Object{
		{ID: 0, Label: "desk", Box: pointcloud.Box{Max: pointcloud.Vec{1.4, 0.7, 0.75}}},
		{ID: 1, Label: "lamp", Box: pointcloud.Box{Min: pointcloud.Vec{0.1, 0.1, 0.75}, Max: pointcloud.Vec{0.3, 0.3, 1.2}}},
	}}
	g := relations.New(s, relations.Options{})
	fmt.Println(g.Test(1, relations.On, 0))
	fmt.Println(g.Test(1, relations.Under, 0))
	fmt.Println(g.Test(1, relations.Left, 0)) // the desk has no front
	// Output:
	// yes
	// no
	// unknown
}
