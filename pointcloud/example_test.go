package pointcloud_test

import (
	"fmt"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

func ExampleBounds() {
	picture := pointcloud.Mesh{Points: []pointcloud.Vec{{0, 0, 0}, {1, 0, 0}, {1, 0, 0.5}}}
	picture.Transform(mgl64.Translate3D(0, 2, 1))
	box := pointcloud.Bounds(picture.Points)
	fmt.Println(box.Center(), box.Size())
	fmt.Println(box.Contains(pointcloud.Vec{0.5, 2, 1}), box.Contains(pointcloud.Vec{0.5, 2.1, 1}))
	// Output:
	// [0.5 2 1.25] [1 0 0.5]
	// true false
}

func ExampleWritePLY() {
	mesh := pointcloud.Mesh{
		Points:     []pointcloud.Vec{{0.5, 2, 1}},
		Properties: []pointcloud.Property{{Name: "label", Type: "ushort", Values: []float64{5}}},
	}
	if err := pointcloud.WritePLY(os.Stdout, &mesh, pointcloud.ASCII); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ply
	// format ascii 1.0
	// comment sceneprobe v1
	// element vertex 1
	// property float x
	// property float y
	// property float z
	// property ushort label
	// element face 0
	// property list uchar int vertex_indices
	// end_header
	// 0.5 2 1 5
}
