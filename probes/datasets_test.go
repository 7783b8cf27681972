package probes

import (
	"fmt"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// twoLooks has rooms in which only three classes were annotated. The second half, which is of the named
// dataset, has a toilet and a longer table.
func twoLooks(second string) *scene.Dataset {
	d := &scene.Dataset{}
	for i := range 8 {
		s := scene.Scene{ID: fmt.Sprint("room", i), Dataset: "first", Classes: []string{"bed", "table", "toilet"}, Objects: []scene.Object{
			{ID: 0, Label: "table", Box: pointcloud.Box{Max: pointcloud.Vec{1.1, 0.8, 0.75}}},
			{ID: 1, Label: "bed", Box: pointcloud.Box{Min: pointcloud.Vec{0, 2, 0}, Max: pointcloud.Vec{2, 3.5, 0.8}}},
		}}
		if i >= 4 {
			s.Dataset, s.Objects[0].Max[0] = second, 4
			s.Objects = append(s.Objects, scene.Object{ID: 2, Label: "toilet", Box: pointcloud.Box{Min: pointcloud.Vec{5, 5, 0}, Max: pointcloud.Vec{5.7, 5.5, 0.8}}})
		}
		d.Scenes = append(d.Scenes, s)
	}
	return d
}

func TestPairsKeepToOneDataset(t *testing.T) {
	for name, generate := range map[string]func(*scene.Dataset) (Set, error){
		"exist":   func(d *scene.Dataset) (Set, error) { return Exist(d, ExistOptions{}) },
		"measure": func(d *scene.Dataset) (Set, error) { return Measure(d, MeasureOptions{}) },
	} {
		for second, want := range map[string]bool{"first": true, "second": false} {
			if set, err := generate(twoLooks(second)); err != nil || len(set.Probes) > 0 != want {
				t.Errorf("%s, with the other rooms in the %s dataset: %d probes, %v", name, second, len(set.Probes), err)
			}
		}
	}
}
