package probes_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func scanHolding(id string, labels ...string) scene.Scene {
	s := scene.Scene{ID: id}
	for i, label := range labels {
		s.Objects = append(s.Objects, scene.Object{ID: i, Label: label})
	}
	return s
}

// checkExist confirms each answer from the question's words, by a search of every scan.
func checkExist(t *testing.T, set []record.Probe, all []scene.Scene) {
	t.Helper()
	l := scene.DefaultLexicon()
	balance, ids := map[string]int{}, map[string]bool{}
	for _, p := range set {
		named := l.Find(strings.TrimPrefix(p.Question, "Can")) // "Can" is no tin
		if len(named) != 1 || named[0].Class != p.Tags[record.ClassTag] || ids[p.ID] {
			t.Fatalf("%s: %q names %v, or is asked twice", p.ID, p.Question, named)
		}
		ids[p.ID] = true
		class, here, near := named[0].Class, false, false
		for _, s := range all {
			if s.ID[:9] != p.SceneID[:9] {
				continue
			}
			near = near || s.ID == p.SceneID && s.Incomplete
			for _, o := range s.Objects {
				here = here || s.ID == p.SceneID && l.Class(o.Label) == class
				near = near || l.Related(o.Label, class)
			}
		}
		switch {
		case p.Answers[0] == "yes" && here:
			balance[p.Question]++
		case p.Answers[0] == "no" && !near && !l.Unreliable(class):
			balance[p.Question]--
		default:
			t.Errorf("%s: %q is not surely %s", p.SceneID, p.Question, p.Answers[0])
		}
	}
	for question, surplus := range balance {
		if surplus != 0 {
			t.Errorf("%q has %d more yes than no", question, surplus)
		}
	}
}

func exist(t *testing.T, scenes []scene.Scene, o probes.ExistOptions) probes.Set {
	t.Helper()
	set, err := probes.Exist(&scene.Dataset{Scenes: scenes}, o)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestExistRefusesAnUnknownSampler(t *testing.T) {
	if _, err := probes.Exist(&scene.Dataset{}, probes.ExistOptions{Sampler: "popuar"}); err == nil || !strings.Contains(err.Error(), `"popular"?`) {
		t.Errorf("got %v", err)
	}
}

func TestExistVerifiesAbsence(t *testing.T) {
	all := []scene.Scene{
		scanHolding("scene0001_00", "wall", "sofa", "desk", "armchair", "towel", "piano", "bed", "toilet"),
		scanHolding("scene0002_00", "couches", "table", "office chair", "chair", "piano bench"),
		scanHolding("scene0003_00", "sink"),
		scanHolding("scene0002_01", "bunk bed"),
	}
	all[2].Incomplete = true
	set := exist(t, all[:3], probes.ExistOptions{AllScans: all})
	checkExist(t, set.Probes, all)
	var absent []string
	for _, p := range set.Probes {
		if p.Answers[0] == "no" {
			absent = append(absent, p.SceneID+" "+p.Tags[record.ClassTag])
		}
	}
	if want := []string{"scene0002_00 toilet"}; !slices.Equal(absent, want) {
		t.Errorf("absent: %q, want %q", absent, want)
	}
}

func TestExistSamplersDiffer(t *testing.T) {
	common := strings.Fields("door mirror toilet radiator guitar fan printer plant")
	scenes := []scene.Scene{scanHolding("asked", "bed")}
	for i := range 60 {
		scenes = append(scenes, scanHolding(fmt.Sprint("common", i), common...))
	}
	withBeds := strings.Fields("piano bicycle ladder broom fireplace projector globe telescope")
	for i := range 30 {
		scenes = append(scenes, scanHolding(fmt.Sprint("bedroom", i), append(withBeds, "bed")...))
	}
	for sampler, want := range map[probes.Sampler][]string{probes.PopularSampler: common, probes.AdversarialSampler: withBeds} {
		n := 0
		for _, p := range exist(t, scenes, probes.ExistOptions{Sampler: sampler}).Probes {
			if class := p.Tags[record.ClassTag]; p.SceneID == "asked" && p.Answers[0] == "no" {
				if n++; !slices.Contains(want, class) {
					t.Errorf("%s asks about %s", sampler, class)
				}
			}
		}
		if n == 0 {
			t.Errorf("%s asks nothing", sampler)
		}
	}
}

func TestExistOnScanNet(t *testing.T) {
	path := []string{testenv.Data(t, "scannet/objects.jsonl")}
	all, err := dataset.Load(path, dataset.Options{Warn: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	val := slices.DeleteFunc(slices.Clone(all.Scenes), func(s scene.Scene) bool { return !slices.Contains(all.Splits["val"], s.ID) })
	for _, sampler := range []probes.Sampler{probes.RandomSampler, probes.PopularSampler, probes.AdversarialSampler} {
		o := probes.ExistOptions{Sampler: sampler, Seed: 3, AllScans: all.Scenes}
		set := exist(t, val, o)
		if len(set.Probes) < 1500 {
			t.Errorf("%s: %d questions, below the regression floor of 1,500", sampler, len(set.Probes))
		}
		checkExist(t, set.Probes, all.Scenes)
		if slices.Reverse(val); !reflect.DeepEqual(set, exist(t, val, o)) {
			t.Errorf("%s: the order of the scenes changes the probes", sampler)
		}
	}
}
