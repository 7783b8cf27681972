package pointcloud_test

import (
	"fmt"
	"log"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

func ExampleRender() {
	red := [3]uint8{200, 0, 0}
	triangle := &pointcloud.Mesh{
		Points: []pointcloud.Vec{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}},
		Colors: [][3]uint8{red, red, red},
		Faces:  [][3]int{{0, 1, 2}},
	}
	camera := pointcloud.Camera{Eye: pointcloud.Vec{0, -3, 0}, FOV: 60}
	p, err := pointcloud.Render(triangle, pointcloud.RenderOptions{Camera: camera, Width: 64, Height: 48})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Image.At(32, 24), p.Depth[24*64+32])
	// Output: {200 0 0 255} 3
}
