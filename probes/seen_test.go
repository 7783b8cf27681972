package probes_test

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// filmedScan returns a real scan with its frames, and each frame's pixels as a ray caster counted them at 640x480.
func filmedScan(t *testing.T) (*scene.Dataset, probes.FrameOptions, map[string]map[int]int) {
	t.Helper()
	o := probes.FrameOptions{Dirs: []string{testenv.Data(t, "frames/posed_images")}, Scans: []string{testenv.Data(t, "scannet/scans/scene0000_00")}, Max: 8}
	d, err := dataset.Load(o.Scans, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	frames, err := record.ReadFrames(testenv.Data(t, "frames/scene0000_00.pixels.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	pixels := map[string]map[int]int{}
	for _, f := range frames {
		pixels[f.Name] = f.Pixels
	}
	return d, o, pixels
}

func TestSeenAgreesWithARayCaster(t *testing.T) {
	d, o, pixels := filmedScan(t)
	set, err := probes.Seen(d, probes.SeenOptions{Frames: o})
	if err != nil || len(set.Probes) != 2*probes.SeenPerScene {
		t.Fatalf("%d probes, %v", len(set.Probes), err)
	}
	for _, p := range set.Probes {
		most := 0
		for _, object := range d.Scenes[0].Objects {
			for _, name := range p.Frames {
				if scene.DefaultLexicon().IsA(object.Label, p.Tags[record.ClassTag]) {
					most = max(most, pixels[name][object.ID])
				}
			}
		}
		if absent := p.Answers[0] == "no" || p.Answers[0] == "0"; len(p.Frames) != o.Max || absent && most > 0 || !absent && most < 8000 {
			t.Errorf("%s %s in %v, where it has %d pixels", p.Question, p.Answers, p.Frames, most)
		}
	}
}

func TestDropUnseenLeavesOutWholeGroups(t *testing.T) {
	d, o, _ := filmedScan(t)
	o.Max = 1 // the first frame shows a table, and no bed
	ask := func(group string, role record.Role, sceneID, question, answer string) record.Probe {
		return record.Probe{ID: group + string(role), Group: group, Role: role, SceneID: sceneID, Question: question, Answers: []string{answer}}
	}
	const id = "scene0000_00"
	set := probes.Set{Probes: []record.Probe{
		ask("kept", record.Original, id, "What color is the table?", "beige"),
		ask("half", record.Original, id, "What color is the table?", "beige"),
		ask("half", record.Variant, id, "What color is the bed?", "blue"),
		ask("elsewhere", record.Original, "scene0001_00", "What color is the table?", "red"),
		ask("yes", record.Original, id, "Is there a bed in the room?", "yes"),
		ask("no", record.Original, id, "Is there a bed in the room?", "no"),
		ask("exam", record.Original, "", "What is a bed?", "furniture"),
	}}
	for _, i := range []int{4, 5} {
		set.Probes[i].Kind, set.Probes[i].Tags = record.Exist, map[string]string{record.SamplerTag: "random"}
	}
	if err := set.DropUnseen(d, o, nil); err != nil {
		t.Fatal(err)
	}
	if kept := set.Probes; len(kept) != 2 || !slices.Equal(kept[0].Frames, []string{"00000"}) || kept[1].Group != "exam" || kept[1].Frames != nil {
		t.Errorf("kept %+v", kept)
	}
	if len(set.Skipped) != 3 || set.Skipped["the frames do not show all that the answer rests on"] != 2 {
		t.Errorf("skipped %v", set.Skipped)
	}
}
