package probes_test

import (
	"errors"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func dialogueRooms() *scene.Dataset {
	d := &scene.Dataset{}
	for _, r := range rooms.Generate(1, 120) {
		d.Scenes = append(d.Scenes, r.Scene())
	}
	d.Sort()
	return d
}

// checkedDialogues draws dialogues and checks each against the sources and the scenes as written.
// Their number and the shares of their types and edits have regression floors, set under what was measured.
func checkedDialogues(t *testing.T, d *scene.Dataset, floor int) ([][]record.Probe, map[string]*scene.Scene) {
	t.Helper()
	dir := t.TempDir()
	set, err := probes.Dialogue(d, probes.DialogueOptions{Controls: 0.5, Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	written, err := dataset.Load([]string{filepath.Join(dir, files.EditedTable)}, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	scenes := map[string]*scene.Scene{}
	for _, s := range slices.Concat(d.Scenes, written.Scenes) {
		scenes[s.ID] = &s
	}
	dialogues := slices.Collect(slices.Chunk(set.Probes, 5))
	shares := map[string]float64{}
	for _, turns := range dialogues {
		if err := errors.Join(checkDialogue(turns, scenes), checkSameRelation(turns)); err != nil {
			t.Error(err)
		}
		for _, p := range turns {
			shares[p.Tags["type"]] += 1 / float64(len(set.Probes))
			shares[p.Tags["edit"]] += 1 / float64(len(set.Probes))
			if want := p.Tags["control"] == "false" && (p.Turn == 3 || p.Turn == 4); want != (p.Answers[0] == record.Unanswerable) {
				t.Errorf("%s: answers %q", p.ID, p.Answers)
			}
		}
	}
	if err := checkDrumbeat(dialogues); err != nil {
		t.Error(err)
	}
	if len(dialogues) < floor || len(shares) != 8+3 {
		t.Errorf("%d dialogues, for a regression floor of %d; shares %v", len(dialogues), floor, shares)
	}
	for name, share := range shares {
		// Only turn 2 can ask after the same relation, and only of some openings.
		rare := name == "verify_target_relation"
		if share < 0.005 || share < 0.02 && !rare || share < 0.15 && floor >= 200 && slices.Contains([]string{"remove", "recolor", "swap"}, name) {
			t.Errorf("%s has a share of %.3f, below its regression floor", name, share)
		}
	}
	return dialogues, scenes
}

func TestDialogueCheckerCatchesCorruption(t *testing.T) {
	dialogues, scenes := checkedDialogues(t, dialogueRooms(), 30)
	for _, turns := range dialogues {
		for i := range turns {
			wrong := slices.Clone(turns)
			wrong[i].Answers = []string{map[bool]string{true: "no", false: "yes"}[turns[i].Answers[0] == "yes"]}
			if checkDialogue(wrong, scenes) == nil {
				t.Errorf("a wrong answer to %q passes", turns[i].Question)
			}
		}
		unedited := slices.Clone(turns)
		unedited[2].SceneID = turns[4].SceneID
		if turns[0].Tags["control"] == "false" && checkDialogue(unedited, scenes) == nil {
			t.Errorf("%q passes as unanswerable without the edit", turns[2].Question)
		}
		twins := *scenes[turns[4].SceneID]
		for _, o := range twins.Objects {
			o.ID += 1000
			twins.Objects = append(slices.Clip(twins.Objects), o)
		}
		if checkDialogue(turns[4:], map[string]*scene.Scene{twins.ID: &twins}) == nil {
			t.Errorf("%q passes with every object doubled", turns[4].Question)
		}
	}
}

func TestDialoguesOfRealScenes(t *testing.T) {
	for pattern, floor := range map[string]int{"gqa/*.json": 200, "scannet/objects.jsonl": 1400} {
		t.Run(pattern, func(t *testing.T) {
			paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, filepath.Dir(pattern)), filepath.Base(pattern)))
			d, err := dataset.Load(paths, dataset.Options{})
			if err != nil {
				t.Fatal(err)
			}
			checkedDialogues(t, d, floor)
		})
	}
}

func TestDialoguesAreTheSameOnAnyCores(t *testing.T) {
	o := probes.DialogueOptions{Seed: 3, Dialogues: 20, Controls: 0.5}
	many, err := probes.Dialogue(dialogueRooms(), o)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, _ := probes.Dialogue(dialogueRooms(), o)
	if err != nil || len(many.Probes) != 100 || !reflect.DeepEqual(many.Probes, one.Probes) {
		t.Errorf("%d and %d probes differ, or are not 100 (%v)", len(many.Probes), len(one.Probes), err)
	}
}
