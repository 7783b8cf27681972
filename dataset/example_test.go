package dataset_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A labelled mesh is saved as a scan, and read back as a dataset's scene and as a mesh.
func Example() {
	root, err := os.MkdirTemp("", "scans")
	check(err)
	defer os.RemoveAll(root)
	dir := filepath.Join(root, "scene0000_00")
	check(dataset.SaveMesh(dir, &scene.Mesh{
		ID:       "scene0000_00",
		Mesh:     pointcloud.Mesh{Points: []pointcloud.Vec{{0, 0, 0}, {2, 1, 0.5}, {0, 1, 0.5}}, Faces: [][3]int{{0, 1, 2}}},
		Segments: []int{7, 7, 7},
		Groups:   []scene.Group{{ID: 0, Label: "bed", Segments: []int{7}}},
	}))

	d, err := dataset.Load([]string{root}, dataset.Options{})
	check(err)
	for _, o := range d.Scene("scene0000_00").Objects {
		fmt.Println(o.Label, o.Size())
	}

	scan, err := dataset.Open(dir)
	check(err)
	m, err := scan.Mesh()
	check(err)
	fmt.Println(len(m.Mesh.Points), "vertices of a", m.Groups[0].Label)
	// Output:
	// bed [2 1 0.5]
	// 3 vertices of a bed
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
