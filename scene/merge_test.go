package scene

import (
	"reflect"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

func TestMergeCopies(t *testing.T) {
	unit, tall := pointcloud.Box{Max: pointcloud.Vec{1, 1, 1}}, pointcloud.Box{Max: pointcloud.Vec{1, 1, 2}}
	s := Scene{Objects: []Object{
		{ID: 7, Label: "bed", Box: unit, Aliases: []int{12}, Front: &[2]float64{0, 1}},
		{ID: 2, Label: "bed", Box: unit},
		{ID: 2, Label: "bed", Box: unit},
		{ID: 0, Label: "bed", Box: tall},
		{ID: 3, Label: "blanket", Box: unit},
		{ID: 8, Label: "cup"},
		{ID: 9, Label: "cup"},
	}}
	want := []Object{
		{ID: 0, Label: "bed", Box: tall},
		{ID: 2, Label: "bed", Box: unit, Aliases: []int{7, 12}, Front: &[2]float64{0, 1}},
		{ID: 3, Label: "blanket", Box: unit},
		{ID: 8, Label: "cup"},
		{ID: 9, Label: "cup"},
	}
	if n := MergeCopies(&s); n != 2 || !reflect.DeepEqual(s.Objects, want) {
		t.Fatalf("merged %d, leaving %+v", n, s.Objects)
	}
	if s.Object(12) != s.Object(2) || MergeCopies(&s) != 0 {
		t.Error("an alias does not resolve, or a second pass merged more")
	}
}
