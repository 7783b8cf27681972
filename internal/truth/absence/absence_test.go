package absence

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestAllAbsentAgreesWithAbsent(t *testing.T) {
	scan := func(id, labels string) scene.Scene {
		s := scene.Scene{ID: id}
		for i, label := range strings.Split(labels, ",") {
			s.Objects = append(s.Objects, scene.Object{ID: i, Label: label})
		}
		return s
	}
	scenes := []scene.Scene{
		scan("scene0001_00", "sink"), scan("scene0002_00", "wall,sofa,desk,armchair,towel,piano,bed,toilet"),
		scan("scene0003_00", "couches,table,office chair,chair,piano bench"), scan("scene0003_01", "bunk bed"),
		scan("scene0004_00", "bathtub,otherprop"), scan("scene0005_00", "bed"),
	}
	scenes[0].Incomplete, scenes[4].Vocabulary, scenes[5].Vocabulary = true, "nyu40", "nyu40"
	x, total := New(scenes, scene.DefaultLexicon()), 0
	for i := range scenes {
		want := slices.DeleteFunc(slices.Clone(x.classes), func(class string) bool { return !x.Absent(&scenes[i], class) })
		if got := x.AllAbsent(&scenes[i]); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", scenes[i].ID, got, want)
		}
		total += len(want)
	}
	if total == 0 {
		t.Error("nothing is absent")
	}
}
