package probes_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func scanNetSplits(t testing.TB) (all, train, val []scene.Scene) {
	t.Helper()
	d := realdata.ScanNet(t, "")
	in := func(split string) []scene.Scene {
		return lists.Filter(d.Scenes, func(s scene.Scene) bool { return slices.Contains(d.Splits[split], s.ID) })
	}
	return d.Scenes, in("train"), in("val")
}

func position(scenes []scene.Scene, id string) int {
	return slices.IndexFunc(scenes, func(s scene.Scene) bool { return s.ID == id })
}

func TestMatchedPairsAreOfOneTypeAndPrompt(t *testing.T) {
	var scenes []scene.Scene
	for i := range 40 {
		labels := [][]string{{"bed", "desk", "door"}, {"toilet", "sink", "door"}}[i%2]
		s := scanHolding(fmt.Sprintf("scene%04d_00", i), append(labels, []string{"plant", "wall"}[i/2%2])...)
		s.Type = []string{"Bedroom", "Bathroom"}[i%2]
		scenes = append(scenes, s)
	}
	o := probes.ExistOptions{Sampler: probes.MatchedSampler}
	set := exist(t, scenes, o)
	if len(set.Probes) < 30 {
		t.Fatalf("only %d probes", len(set.Probes))
	}
	checkExist(t, set.Probes, scenes)
	for pair := range slices.Chunk(set.Probes, 2) {
		a, b := pair[0], pair[1]
		if a.Group != b.Group || a.Question != b.Question || a.Answers[0] == b.Answers[0] || scenes[position(scenes, a.SceneID)].Type != scenes[position(scenes, b.SceneID)].Type {
			t.Errorf("not a matched pair: %+v", pair)
		}
	}
	if slices.Reverse(scenes); !reflect.DeepEqual(set, exist(t, scenes, o)) {
		t.Error("the order of the scenes changes the probes")
	}
}

// taught learns a class, and says "yes" above the cut that best tells its training scans apart, with both
// answers weighed alike.
func taught(learn func([]*sighting) existGuesser, train []*sighting) func(*sighting) bool {
	guesser, base := learn(train), shareHolding(train)
	chances := lists.Map(train, guesser)
	cut, most := 0.0, 0.0
	for _, c := range lists.Distinct(chances) {
		gain := 0.0
		for i, v := range train {
			if chances[i] >= c && v.holds {
				gain += 1 / base
			} else if chances[i] >= c {
				gain -= 1 / (1 - base)
			}
		}
		if gain > most {
			cut, most = c, gain
		}
	}
	return func(v *sighting) bool { return guesser(v) >= cut }
}

func TestContextDoesNotPassMatchedProbes(t *testing.T) {
	all, train, val := scanNetSplits(t)
	sets := [][]record.Probe{exist(t, val, probes.ExistOptions{Sampler: probes.AdversarialSampler, AllScans: all}).Probes}
	for seed := range uint64(4) {
		set := exist(t, val, probes.ExistOptions{Sampler: probes.MatchedSampler, Seed: seed, AllScans: all}).Probes
		if sets = append(sets, set); len(set) < 1000 {
			t.Errorf("seed %d: %d probes, want 1,000", seed, len(set))
		}
	}
	checkExist(t, sets[1], all)
	numbers, lessons, seen := map[string]int{}, map[string][]*sighting{}, map[string][]*sighting{}
	for _, p := range slices.Concat(sets...) {
		if class := p.Tags[record.ClassTag]; lessons[class] == nil {
			lessons[class], seen[class] = sightings(train, class, numbers), sightings(val, class, numbers)
		}
	}
	for _, g := range []struct {
		name  string
		learn func([]*sighting) existGuesser
		most  float64
	}{{"room type", byRoomType, 52}, {"co-occurrence", byCoOccurrence, 54}, {"forest", byForest, 60}} {
		saysYes := map[string]func(*sighting) bool{}
		for i, set := range sets {
			accuracy := 0.0
			for _, p := range set {
				class := p.Tags[record.ClassTag]
				if saysYes[class] == nil {
					saysYes[class] = taught(g.learn, lessons[class])
				}
				if saysYes[class](seen[class][position(val, p.SceneID)]) == (p.Answers[0] == "yes") {
					accuracy += 100 / float64(len(set))
				}
			}
			sampler := set[0].Tags[record.SamplerTag]
			t.Logf("%s earns %.1f on %d %s probes", g.name, accuracy, len(set), sampler)
			if i == 0 && accuracy < 65 {
				t.Errorf("%s earns only %.1f on adversarial probes, so it is too weak to show anything", g.name, accuracy)
			} else if i > 0 && (accuracy > g.most || accuracy < 100-g.most) {
				t.Errorf("%s earns %.1f on matched probes, want within %.0f of 50", g.name, accuracy, g.most-50)
			}
		}
	}
}
