package mesh_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// twoRamps is a scan of two objects, each of 200 vertices that grow lighter from the given grey.
func twoRamps(grey uint8) *scene.Mesh {
	s := &scene.Mesh{ID: "scene0001_00", Type: "Office", Groups: []scene.Group{
		{ID: 3, Label: "chair", Segments: []int{0}}, {ID: 7, Label: "desk", Segments: []int{1}},
	}}
	for v := range 400 {
		c := grey + uint8(v%200/5)
		s.Mesh.Points = append(s.Mesh.Points, pointcloud.Vec{float64(v) / 100, float64(v%7) / 10, float64(v%5) / 10})
		s.Mesh.Colors, s.Segments = append(s.Mesh.Colors, [3]uint8{c, c, c}), append(s.Segments, v/200)
	}
	return s
}

func TestRecolorKeepsShadingAndGivesTheColor(t *testing.T) {
	for _, grey := range []uint8{0, 100, 215} {
		for _, name := range relations.ColorNames() {
			scan := twoRamps(grey)
			r, err := mesh.Recolor(scan, 3, name)
			if err != nil {
				t.Fatal(grey, name, err)
			}
			if got := relations.NameColor(*r.Scene().Objects[0].RGB); got != name {
				t.Errorf("grey %d painted %s measures as %s", grey, name, got)
			}
			var light []int
			for _, c := range r.Scan.Mesh.Colors[:200] {
				light = append(light, int(c[0])+int(c[1])+int(c[2]))
			}
			if !slices.IsSorted(light) || light[199]-light[0] < 12 {
				t.Errorf("grey %d painted %s lost its shading: %d to %d", grey, name, light[0], light[199])
			}
			if !slices.Equal(r.Scan.Mesh.Colors[200:], scan.Mesh.Colors[200:]) || !reflect.DeepEqual(scan, twoRamps(grey)) {
				t.Error("another object or the source changed")
			}
		}
	}
	if _, err := mesh.Recolor(twoRamps(0), 3, "mauve"); err == nil {
		t.Error("painted in an unknown color")
	}
}

func TestRecolorEveryRealObject(t *testing.T) {
	scan, err := mesh.Read(testenv.Data(t, "scannet/scans/scene0000_00"))
	if err != nil {
		t.Fatal(err)
	}
	names := relations.ColorNames()
	for i, g := range scan.Groups {
		name := names[i%len(names)]
		r, err := mesh.Recolor(scan, g.ID, name)
		if err != nil {
			t.Fatal(err)
		}
		if s := r.Scene(); relations.NameColor(*s.Object(r.IDs[g.ID]).RGB) != name {
			t.Errorf("the %s does not measure as %s", g.Label, name)
		}
	}
}
