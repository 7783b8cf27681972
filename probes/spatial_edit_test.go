package probes_test

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// oneEdit names the one edit that makes after of before, from their objects alone. Walls and floors
// are passed over, since a mesh's are patched where an object was.
func oneEdit(before, after *scene.Scene) string {
	only := func(a, b *scene.Scene) []scene.Object {
		return slices.DeleteFunc(slices.Clone(a.Objects), func(x scene.Object) bool {
			return words.Structural(x.Label) || slices.ContainsFunc(b.Objects, func(y scene.Object) bool {
				return x.Label == y.Label && x.Min.Sub(y.Min).Len()+x.Max.Sub(y.Max).Len() < 1e-3 &&
					(x.RGB == nil || slices.EqualFunc(x.RGB[:], y.RGB[:], func(p, q uint8) bool { return max(p, q)-min(p, q) < 12 }))
			})
		})
	}
	switch gone, come := only(before, after), only(after, before); {
	case len(gone) != 1 || len(come) > 1:
		return "several"
	case len(come) == 0:
		return "remove"
	case gone[0].Label != come[0].Label:
		return "swap"
	case gone[0].Box == come[0].Box:
		return "recolor"
	}
	return "move"
}

// confirmMinimal checks the minimal pairs against the edited scenes as they read back, and counts them by edit.
func confirmMinimal(t *testing.T, d *scene.Dataset, o probes.SpatialOptions, floor int) map[string]int {
	t.Helper()
	o.Dir = t.TempDir()
	set := slices.DeleteFunc(spatialProbes(t, d, o), func(p record.Probe) bool { return p.Tags[record.PairTag] != "edit" })
	all, err := dataset.Load([]string{o.Dir}, dataset.Options{Split: "edited"})
	if err != nil {
		t.Fatal(err)
	}
	all.Scenes = append(all.Scenes, d.Scenes...)
	all.Sort()
	confirmSpatial(t, all, set, floor)
	ops, lead := map[string]int{}, map[string]int{}
	for pair := range slices.Chunk(set, 2) {
		ops[pair[0].Tags["edit"]]++
		names := slices.Sorted(slices.Values(read(all.Scene(pair[0].SceneID), pair[0].Question).names))
		if pair[0].Tags["form"] == "viewer-side" {
			names = nil
		}
		for i, sign := range []int{1, -1} {
			lead[strings.Join(slices.Concat([]string{pair[i].Tags["form"]}, names, pair[i].Answers), "/")] += sign
		}
	}
	for answer, n := range lead {
		if n != 0 {
			t.Errorf("%s comes %d more times before an edit than after", answer, n)
		}
	}
	t.Log(ops)
	return ops
}

func TestMinimalPairsOnGeneratedRooms(t *testing.T) {
	if ops := confirmMinimal(t, generatedScenes(40), probes.SpatialOptions{}, 100); len(ops) != 4 {
		t.Errorf("edits: %v", ops)
	}
}

func TestMinimalPairsOnGeneratedScans(t *testing.T) {
	paths, err := rooms.Write(t.TempDir(), rooms.Options{Seed: 1, Train: 15, Val: 10})
	if err != nil {
		t.Fatal(err)
	}
	d, err := dataset.Load([]string{paths.Scans}, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	locate, err := dataset.ScanFolders([]string{paths.Scans})
	if err != nil {
		t.Fatal(err)
	}
	confirmMinimal(t, d, probes.SpatialOptions{Pairs: 90, Locate: locate}, 12)
}

func TestMinimalPairsOnRealRooms(t *testing.T) {
	ops := confirmMinimal(t, realdata.ScanNet(t, "val"), probes.SpatialOptions{}, 1000)
	if min(ops["remove"], ops["recolor"], ops["swap"], ops["move"]) < 150 {
		t.Errorf("edits: %v; the regression floor is 150 of each", ops)
	}
}

func TestMinimalPairsDependOnTheSeedAlone(t *testing.T) {
	d := generatedScenes(12)
	build := func() ([]record.Probe, string) {
		dir := t.TempDir()
		set := spatialProbes(t, d, probes.SpatialOptions{Pairs: 90, Dir: dir})
		table, err := os.ReadFile(filepath.Join(dir, files.EditedTable))
		if err != nil || len(set) != 180 {
			t.Fatal(len(set), err)
		}
		return set, string(table)
	}
	want, wantTable := build()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if got, table := build(); !reflect.DeepEqual(got, want) || table != wantTable {
		t.Error("one seed gave two sets")
	}
}
