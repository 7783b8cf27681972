package probes_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// deskScan is a scan with one object on a desk and one under it.
func deskScan(id, on, under string) scene.Scene {
	box := func(lo, hi pointcloud.Vec) pointcloud.Box { return pointcloud.Box{Min: lo, Max: hi} }
	return scene.Scene{ID: id, Objects: []scene.Object{
		{ID: 0, Label: "desk", Box: box(pointcloud.Vec{0, 0, 0}, pointcloud.Vec{1.4, 0.7, 0.75})},
		{ID: 1, Label: on, Box: box(pointcloud.Vec{0.9, 0.2, 0.75}, pointcloud.Vec{1.2, 0.5, 1.1})},
		{ID: 2, Label: under, Box: box(pointcloud.Vec{0.1, 0.2, 0}, pointcloud.Vec{0.4, 0.5, 0.35})},
	}}
}

func deskScans() *scene.Dataset {
	return &scene.Dataset{Scenes: []scene.Scene{
		deskScan("scene9000_00", "lamp", "backpack"),
		deskScan("scene9000_01", "plant", "backpack"), // the same room
		deskScan("scene9001_00", "desk lamp", "backpack"),
		deskScan("scene9002_00", "printer", "backpack"),
		deskScan("scene9003_00", "microwave", "backpack"),
		deskScan("scene9004_00", "box", "box"),
		deskScan("scene9005_00", "book", "backpack"),
	}}
}

func deskQuestion(scan, text string, answers ...string) record.Probe {
	return record.Probe{ID: scan + text + fmt.Sprint(answers), SceneID: scan, Question: text, Answers: answers}
}

// checkVerified checks pairs against their scenes, without the code that built them.
func checkVerified(t *testing.T, d *scene.Dataset, built []record.Probe) {
	t.Helper()
	scenes, lexicon := map[string]*scene.Scene{}, scene.DefaultLexicon()
	for i := range d.Scenes {
		scenes[d.Scenes[i].ID] = &d.Scenes[i]
	}
	for pair := range slices.Chunk(built, 2) {
		a, b := pair[0], pair[1]
		inScene := a.Tags["pair"] == "scene" && a.Question == b.Question && a.RoomID() != b.RoomID()
		opposite := a.Tags["pair"] == "opposite" && a.Question != b.Question && a.SceneID == b.SceneID
		if a.Group != b.Group || a.ID == b.ID || a.Tags["pair"] != b.Tags["pair"] || !inScene && !opposite {
			t.Errorf("%s and %s are not a pair", a.ID, b.ID)
		}
		for _, x := range a.Answers {
			for _, y := range b.Answers {
				if strings.Contains(" "+strings.ToLower(x)+" ", " "+strings.ToLower(y)+" ") && a.Tags["type"] == "color" ||
					strings.EqualFold(x, y) || lexicon.Related(x, y) {
					t.Errorf("%s: the sides share %q and %q", a.Group, x, y)
				}
			}
		}
		for _, p := range pair {
			checkEvidence(t, scenes[p.SceneID], p)
		}
	}
}

func checkEvidence(t *testing.T, s *scene.Scene, p record.Probe) {
	t.Helper()
	graph, supported := relations.New(s, relations.Options{}), map[string]bool{}
	for _, f := range p.Facts {
		if f.SceneID != s.ID || !graph.Judge(f).Holds() {
			t.Errorf("%s: %v does not hold", p.ID, f)
		}
		supported[f.Value] = true
		for _, id := range append([]int{f.Subject}, f.Anchors...) {
			supported[graph.Lexicon().Name(s.Object(id).Label)] = true
			if !slices.Contains(p.Objects, id) {
				t.Errorf("%s: object %d is not listed", p.ID, id)
			}
		}
	}
	if len(p.Facts) == 0 || len(p.Answers) == 0 {
		t.Errorf("%s lacks facts or answers", p.ID)
	}
	if p.Role == record.Variant && !strings.HasPrefix(strings.ToLower(p.Question), "how many") {
		for _, answer := range p.Answers {
			if !supported[answer] {
				t.Errorf("%s: no fact gives %q", p.ID, answer)
			}
		}
	}
}

func TestVerifiedRandomSceneDrawsAmongScansThatQualify(t *testing.T) {
	d := deskScans()
	questions := []record.Probe{
		deskQuestion("scene9000_00", "what's on the desk", "tall lamp"),
		deskQuestion("scene9000_00", "What is on the desk?", "kettle"),
		deskQuestion("scene9000_00", "What is on the desk?"),
		deskQuestion("scene9000_00", "What is on the wooden desk?", "lamp"),
		deskQuestion("scene9005_00", "What is on the desk?", "book"),
		deskQuestion("scene9999_00", "What is on the desk?", "lamp"),
	}
	pool := probes.PoolOf(d.Scenes)
	delete(pool, "scene9004_00")
	delete(pool, "scene9005_00")
	drawn := map[string]bool{}
	for seed := range uint64(30) {
		set := probes.VerifiedRandomScene(questions, d, probes.VerifiedOptions{Seed: seed, Pool: pool})
		if len(set.Probes) != 2 || len(set.Skipped) != 5 {
			t.Fatalf("got %v", set)
		}
		checkVerified(t, d, set.Probes)
		own := set.Probes[0]
		if own.Question != questions[0].Question || !slices.Equal(own.Answers, []string{"tall lamp", "lamp"}) ||
			own.Kind != record.RandomScene || own.ID == probes.RandomScene(questions, probes.RandomSceneOptions{Pool: pool}).Probes[0].ID {
			t.Errorf("original: %+v", own)
		}
		if alone := probes.VerifiedRandomScene(questions[:1], d, probes.VerifiedOptions{Seed: seed, Pool: pool}); !reflect.DeepEqual(alone.Probes, set.Probes) {
			t.Error("the draw depends on the other questions")
		}
		drawn[set.Probes[1].SceneID] = true
	}
	if want := map[string]bool{"scene9002_00": true, "scene9003_00": true}; !reflect.DeepEqual(drawn, want) {
		t.Errorf("drew %v, want %v", drawn, want)
	}
}

func TestVerifiedRandomSceneKeepsToTheRoomsOfTheQuestions(t *testing.T) {
	d := &scene.Dataset{Scenes: []scene.Scene{deskScan("monday", "lamp", "backpack"), deskScan("friday", "printer", "backpack")}}
	questions := []record.Probe{deskQuestion("monday", "What is on the desk?", "lamp"), deskQuestion("friday", "What is on the desk?", "printer")}
	for room, want := range map[string]int{"study": 0, "office": 4} {
		questions[0].Room, questions[1].Room = "study", room
		set := probes.VerifiedRandomScene(questions, d, probes.VerifiedOptions{})
		if len(set.Probes) != want || want > 0 && set.Probes[1].Room != room {
			t.Errorf("with the second scan in the %s, got %+v", room, set)
		}
	}
}

func TestVerifiedRandomSceneReachesTheEndOfALargePool(t *testing.T) {
	d := &scene.Dataset{}
	for i := range 2200 {
		d.Scenes = append(d.Scenes, deskScan(fmt.Sprintf("scene%04d_00", i), []string{"lamp", "printer"}[i/2100], "backpack"))
	}
	set := probes.VerifiedRandomScene([]record.Probe{deskQuestion("scene0000_00", "What is on the desk?", "lamp")}, d, probes.VerifiedOptions{})
	if len(set.Probes) != 2 {
		t.Fatalf("got %v", set)
	}
	checkVerified(t, d, set.Probes)
}

func TestVerifiedOpposite(t *testing.T) {
	d := deskScans()
	set := probes.VerifiedOpposite([]record.Probe{
		deskQuestion("scene9000_00", "Where is the backpack?", "under wooden desk"),
		deskQuestion("scene9002_00", "What is on the desk?", "kettle"),
		deskQuestion("scene9004_00", "What is on the desk?", "box"),
	}, d, probes.VerifiedOptions{})
	if len(set.Probes) != 2 || len(set.Skipped) != 2 {
		t.Fatalf("got %v", set)
	}
	checkVerified(t, d, set.Probes)
	if p := set.Probes[1]; p.Question != "What is on the wooden desk?" || !slices.Equal(p.Answers, []string{"lamp"}) {
		t.Errorf("variant: %+v", p)
	}
}

func TestVerifiedPairsOfScanQA(t *testing.T) {
	d := realdata.ScanNet(t, "")
	val, err := benchmark.ReadQuestions(testenv.Data(t, "scanqa/ScanQA_v1.0_val.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range []probes.Set{
		probes.VerifiedRandomScene(val.Probes, d, probes.VerifiedOptions{}), probes.VerifiedOpposite(val.Probes, d, probes.VerifiedOptions{}),
	} {
		accounted := len(set.Probes) / 2
		for _, n := range set.Skipped {
			accounted += n
		}
		if len(set.Probes) == 0 || accounted != len(val.Probes) {
			t.Errorf("%d probes, and %d of %d questions accounted for", len(set.Probes), accounted, len(val.Probes))
		}
		checkVerified(t, d, set.Probes)
	}
}
