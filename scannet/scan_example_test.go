package scannet_test

import (
	"fmt"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
)

func ExampleReadScene() {
	dir, err := os.MkdirTemp("", "scan")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	err = scannet.WriteScan(dir, &scannet.Scan{
		ID:        "scene9000_00",
		Mesh:      pointcloud.Mesh{Points: []pointcloud.Vec{{0, 0, 0}, {1, 2, 1}}},
		Alignment: mgl64.Translate3D(3, 0, 0),
		Segments:  []int{12, 12},
		Groups:    []scannet.Group{{ID: 4, Label: "bed", Segments: []int{12}}},
	})
	if err != nil {
		panic(err)
	}
	s, _, err := scannet.ReadScene(dir)
	if err != nil {
		panic(err)
	}
	fmt.Println(s.ID, s.Objects[0].Label, s.Objects[0].Box)
	// Output: scene9000_00 bed {[3 0 0] [4 2 1]}
}
