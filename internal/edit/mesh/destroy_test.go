package mesh_test

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestBlankIsTheSameForAnyContent(t *testing.T) {
	other := twoRamps(200)
	other.Type, other.Groups[0].Label, other.Mesh.Points[0][2] = "Kitchen", "stove", 9
	a, errA := mesh.Blank(twoRamps(0))
	b, errB := mesh.Blank(other)
	if errA != nil || errB != nil || !reflect.DeepEqual(a, b) {
		t.Error("a blank scan shows something of its source", errA, errB)
	}
}

func TestDestroyedScansReadBackWithoutTheirObjects(t *testing.T) {
	for name, destroy := range map[string]func(*scene.Mesh) (*mesh.Result, error){
		"blank":    mesh.Blank,
		"scramble": func(s *scene.Mesh) (*mesh.Result, error) { return mesh.Scramble(s, 1) },
	} {
		r, err := destroy(twoRamps(0))
		if again, _ := destroy(twoRamps(0)); err != nil || !reflect.DeepEqual(r, again) {
			t.Fatal(name, "differs from run to run", err)
		}
		dir := t.TempDir()
		if err := mesh.Write(dir, "scene0001_50", r); err != nil {
			t.Fatal(err)
		}
		s, warnings, err := scannet.ReadScene(filepath.Join(dir, "scene0001_50"))
		if err != nil || len(warnings) > 0 || len(s.Objects) != 2 || s.Type != "" {
			t.Fatal(name, s, warnings, err)
		}
		// The source's two objects lie 2 m apart.
		if a, b := s.Objects[0], s.Objects[1]; a.Label != b.Label || a.Center().Sub(b.Center()).Len() > 0.2 {
			t.Errorf("%s: the objects can be told apart: %v, %v", name, a, b)
		}
	}
}
