package dataset

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const vsiExample = `{"a":{"room_center":[0,0,0],"object_counts":{"bed":1,"tv":2},"object_bbox":{"bed":[` + turnedOBB + `,` + turnedOBB + `],"tv":[` + turnedOBB + `]}},
"b":{"object_bbox":{"sofa":[` + turnedOBB + `]}}}`

func TestVSIBench(t *testing.T) {
	d, warnings := mustLoad(t, Options{}, filepath.Dir(testenv.File(t, "boxes.json", vsiExample)))
	a, b := d.Scene("a"), d.Scene("b")
	if len(a.Objects) != 2 || a.Objects[0].Box != turnedBounds || !slices.Equal(a.Classes, []string{"bed", "sofa"}) || len(b.Classes) != 3 || !strings.Contains(warnings, `counts 2 of "tv" but has boxes for 1`) {
		t.Errorf("%+v, with the warnings %q", d.Scenes, warnings)
	}
	wantError(t, testenv.File(t, "boxes.json", strings.Replace(vsiExample, "0,0,1,", "0,0,2,", 1)), "boxes.json: scan a: bed 1", "unit vectors")
}

func TestRealVSIBenchBoxes(t *testing.T) {
	for _, want := range []struct {
		dataset               string
		scenes, boxes, labels int
		upright               [3]int // how many boxes have each axis nearest the vertical
		scan, label           string
		first                 [6]float64
	}{
		{"scannetpp", 50, 1119, 43, [3]int{47, 979, 93}, "7b6477cb95", "ceiling light", [6]float64{1.291, 1.525, 3.048, 1.331, 0.317, 0.344}},
		{"arkitscenes", 150, 854, 13, [3]int{0, 0, 854}, "41069025", "stove", [6]float64{-0.735, -0.935, -0.033, 0.601, 0.623, 0.037}},
	} {
		path := testenv.Data(t, "benchmarks/vsibench/"+want.dataset+"_meta_info_val.json")
		d, _ := mustLoad(t, Options{}, path)
		var stored map[string]struct {
			Boxes map[string][]pointcloud.Box `json:"object_bbox"`
		}
		if err := fileio.ReadJSON(path, &stored); err != nil {
			t.Fatal(err)
		}
		var upright [3]int
		for _, s := range d.Scenes {
			for _, o := range s.Objects {
				if !slices.ContainsFunc(stored[s.ID].Boxes[o.Label], func(b pointcloud.Box) bool { return b.Min.Sub(o.Min).Len()+b.Max.Sub(o.Max).Len() < 1e-9 }) {
					t.Fatalf("%s: the file has no %s with the bounds %v", s.ID, o.Label, o.Box)
				}
				axes := o.Oriented.Axes
				rise := []float64{axes[2] * axes[2], axes[5] * axes[5], axes[8] * axes[8]}
				upright[slices.Index(rise, slices.Max(rise))]++
			}
		}
		s := d.Scene(want.scan)
		if len(d.Scenes) != want.scenes || upright != want.upright || upright[0]+upright[1]+upright[2] != want.boxes || len(s.Classes) != want.labels || s.Dataset != want.dataset {
			t.Errorf("%s: %d scenes, %d classes, and the upright axes %v", s.Dataset, len(d.Scenes), len(s.Classes), upright)
		}
		box := s.Objects[slices.IndexFunc(s.Objects, func(o scene.Object) bool { return o.Label == want.label })].Oriented
		wantMillimetres(t, want.label, box.Center, want.first[0], want.first[1], want.first[2])
		wantMillimetres(t, want.label, box.Size, want.first[3], want.first[4], want.first[5])
		if at := slices.IndexFunc(s.Classes, func(label string) bool { return !scene.DefaultLexicon().Knows(label) }); at >= 0 {
			t.Errorf("the lexicon lacks %q", s.Classes[at])
		}
	}
}
