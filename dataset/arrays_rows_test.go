package dataset

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestEachRealBoxRowIsOneObjectsBox(t *testing.T) {
	for id, want := range map[string]int{"scene0000_00": 27, "scene0002_00": 29, "scene0003_01": 9, "scene0005_00": 9, "scene0006_02": 18} {
		path := testenv.Data(t, "clouds/"+id+"_bbox.npy")
		rows, err := pointcloud.ReadTypedNPY(path)
		if err != nil {
			t.Fatal(err)
		}
		d, _ := mustLoad(t, Options{}, path)
		got := 0
		for row := range slices.Chunk(rows.Values, rows.Shape[1]) {
			if slices.ContainsFunc(d.Scenes[0].Objects, func(o scene.Object) bool {
				return o.Center().Sub(pointcloud.Vec(row)).Len()+o.Size().Sub(pointcloud.Vec(row[3:])).Len() < 1e-3
			}) {
				got++
			}
		}
		if got != want || d.Scenes[0].Incomplete {
			t.Errorf("%s: %d rows are an object's box, want %d", id, got, want)
		}
	}
}
