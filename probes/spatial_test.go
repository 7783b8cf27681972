package probes_test

import (
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func generatedScenes(n int) *scene.Dataset {
	d := &scene.Dataset{}
	for _, room := range rooms.Generate(1, n) {
		d.Scenes = append(d.Scenes, room.Scene())
	}
	return d
}

func spatialProbes(tb testing.TB, d *scene.Dataset, o probes.SpatialOptions) []record.Probe {
	tb.Helper()
	set, err := probes.Spatial(d, o)
	if err != nil {
		tb.Fatal(err)
	}
	return set.Probes
}

// confirmSpatial runs the checker on every pair, and the graph on every fact. The number of pairs has a
// regression floor, set under what the scenes gave when it was written.
func confirmSpatial(t *testing.T, d *scene.Dataset, set []record.Probe, floor int) {
	t.Helper()
	if len(set)/2 < floor {
		t.Errorf("%d pairs, below the regression floor of %d", len(set)/2, floor)
	}
	for pair := range slices.Chunk(set, 2) {
		if err := checkPair(d, &pair[0], &pair[1]); err != nil {
			t.Error(err)
		}
	}
	graphs, seen := map[string]*relations.Graph{}, map[string]bool{}
	for _, p := range set {
		if graphs[p.SceneID] == nil {
			graphs[p.SceneID] = relations.New(d.Scene(p.SceneID), relations.Options{})
		}
		if slices.ContainsFunc(p.Facts, func(f scene.Fact) bool { return graphs[p.SceneID].Judge(f) != relations.Yes }) {
			t.Errorf("%s: not all of %+v hold by a margin", p.ID, p.Facts)
		}
		if seen[p.ID] {
			t.Errorf("%s comes twice", p.ID)
		}
		seen[p.ID] = true
	}
}

func TestSpatialOnGeneratedRooms(t *testing.T) {
	d := generatedScenes(60)
	confirmSpatial(t, d, spatialProbes(t, d, probes.SpatialOptions{}), 500)
}

// Points give outlines, and so the shape questions that boxes cannot.
func TestSpatialOnGeneratedScans(t *testing.T) {
	paths, err := rooms.Write(t.TempDir(), rooms.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	d, err := dataset.Load([]string{paths.Scans}, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	confirmSpatial(t, d, spatialProbes(t, d, probes.SpatialOptions{}), 100)

	// Generated round tables have company, so each room keeps one table and nothing else.
	for i := range d.Scenes {
		s := &d.Scenes[i]
		s.Objects = slices.DeleteFunc(s.Objects, func(o scene.Object) bool { return o.Label != "table" })
		s.Objects = s.Objects[:min(1, len(s.Objects))]
	}
	confirmSpatial(t, d, spatialProbes(t, d, probes.SpatialOptions{Types: []string{"shape"}}), 1)
}

func TestSpatialOnRealRooms(t *testing.T) {
	d := realdata.ScanNet(t, "val")
	confirmSpatial(t, d, spatialProbes(t, d, probes.SpatialOptions{}), 4000)
}

func TestSpatialDefeatsTheBlindModel(t *testing.T) {
	blind := model.NewBlind(spatialProbes(t, realdata.ScanNet(t, "train"), probes.SpatialOptions{}))
	right := func(p record.Probe) bool {
		guess := blind.Guess(p.Question, nil)
		return slices.ContainsFunc(p.Answers, func(answer string) bool { return words.IsA(guess, answer) })
	}
	pairs, passed := map[string]int{}, map[string]int{}
	for pair := range slices.Chunk(spatialProbes(t, realdata.ScanNet(t, "val"), probes.SpatialOptions{}), 2) {
		differs := pair[0].Tags[record.PairTag]
		if pairs[differs]++; right(pair[0]) && right(pair[1]) {
			passed[differs]++
		}
	}
	if passed["scene"] > 0 || passed["opposite"] > 4 || pairs["opposite"] < 30 { // the last two are regression floors
		t.Errorf("passed %v of %v", passed, pairs)
	}
}

// Each corruption spoils a pair's first side, and the checker has to notice in nearly every pair.
func TestSpatialCheckerNoticesCorruption(t *testing.T) {
	d := generatedScenes(30)
	set := spatialProbes(t, d, probes.SpatialOptions{})
	corruptions := map[string]func(a, b *record.Probe, s *scene.Scene){
		"swapped answers": func(a, b *record.Probe, _ *scene.Scene) { a.Answers, b.Answers = b.Answers, a.Answers },
		"shared answer":   func(a, b *record.Probe, _ *scene.Scene) { a.Answers = slices.Concat(a.Answers, b.Answers) },
		"extra answer":    func(a, _ *record.Probe, _ *scene.Scene) { a.Answers = slices.Concat(a.Answers, []string{"canoe"}) },
		"another's fact": func(a, _ *record.Probe, _ *scene.Scene) {
			a.Facts = []scene.Fact{{SceneID: a.SceneID, Subject: a.Objects[0], Relation: "count", Value: "99"}}
		},
		"a twin of each object": func(_, _ *record.Probe, s *scene.Scene) {
			s.Objects = slices.Concat(s.Objects, s.Objects)
		},
	}
	for name, corrupt := range corruptions {
		missed := 0
		for pair := range slices.Chunk(set, 2) {
			a, b, copied := pair[0], pair[1], &scene.Dataset{Scenes: slices.Clone(d.Scenes)}
			corrupt(&a, &b, copied.Scene(a.SceneID))
			if checkPair(copied, &a, &b) == nil {
				missed++
			}
		}
		if missed*100 >= len(set)/2 {
			t.Errorf("%s: missed in %d of %d pairs", name, missed, len(set)/2)
		}
		t.Logf("%s: missed in %d of %d pairs", name, missed, len(set)/2)
	}
}

func TestSpatialIsBalanced(t *testing.T) {
	set := spatialProbes(t, generatedScenes(60), probes.SpatialOptions{})
	types, originals := map[string]int{}, map[string]int{}
	for _, p := range set {
		if types[p.Tags[record.TypeTag]]++; p.Role == record.Original {
			originals[p.Answers[0]]++
		}
	}
	for name, n := range types {
		if n*min(len(types), 6) > 2*len(set)+30 {
			t.Errorf("%s has %d of %d probes", name, n, len(set))
		}
	}
	for _, two := range [][2]string{{"yes", "no"}, {"left", "right"}} {
		if a, b := originals[two[0]], originals[two[1]]; a == 0 || max(a-b, b-a) > 6 {
			t.Errorf("originals: %d %s, %d %s", a, two[0], b, two[1])
		}
	}
}

func TestSpatialDependsOnTheSeedAlone(t *testing.T) {
	d := generatedScenes(20)
	want := spatialProbes(t, d, probes.SpatialOptions{Seed: 1})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !reflect.DeepEqual(spatialProbes(t, d, probes.SpatialOptions{Seed: 1}), want) {
		t.Error("one seed gave two sets")
	}
	if record.Hash(spatialProbes(t, d, probes.SpatialOptions{Seed: 2})) == record.Hash(want) {
		t.Error("two seeds gave one set")
	}
}

func TestSpatialOptions(t *testing.T) {
	d := generatedScenes(20)
	for _, n := range []int{1, 7, 100, 333} {
		set := spatialProbes(t, d, probes.SpatialOptions{Pairs: n, Types: []string{"direction", "distance"}})
		if len(set) != 2*n {
			t.Errorf("%d probes for %d pairs", len(set), n)
		}
		if slices.ContainsFunc(set, func(p record.Probe) bool { return p.Tags[record.TypeTag][0] != 'd' }) {
			t.Error("a type that was not asked for")
		}
	}
	for i := range d.Scenes {
		d.Scenes[i].Incomplete = true
	}
	if set := spatialProbes(t, d, probes.SpatialOptions{}); len(set) > 0 {
		t.Errorf("%d probes from incomplete scenes", len(set))
	}
}

func BenchmarkSpatialAllScans(b *testing.B) {
	d := realdata.ScanNet(b, "")
	b.ReportAllocs()
	for b.Loop() {
		spatialProbes(b, d, probes.SpatialOptions{})
	}
}
