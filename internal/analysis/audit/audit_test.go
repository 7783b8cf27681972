package audit

import (
	"fmt"
	"math"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func mustRun(t *testing.T, questions []record.Probe, d *scene.Dataset) *Result {
	t.Helper()
	r, err := Run(questions, d, scene.DefaultLexicon())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestVerdicts(t *testing.T) {
	red, _ := relations.Swatch("red")
	scan := func(id string, labels ...string) scene.Scene {
		s := scene.Scene{ID: id}
		for i, label := range labels {
			o := scene.Object{ID: i, Label: label, RGB: &red}
			o.Max = [3]float64{1, 1, 1}
			s.Objects = append(s.Objects, o)
		}
		return s
	}
	d := &scene.Dataset{Scenes: []scene.Scene{
		scan("scene0001_00", "sofa", "towels", "desk", "office chair", "stool", "stool"), scan("scene0001_01", "bed"),
		scan("scene0002_00", "toilet", "cup"), scan("scene0003_00", "sink"),
	}}
	d.Scenes[3].Incomplete = true
	const first, partial = "scene0001_00", "scene0003_00"
	for _, c := range []struct {
		scene, question, label string
		want                   check.Verdict
	}{
		{first, "Is there a couch?", "No", check.Contradicted}, {first, "Is there a towel?", "no", check.Contradicted},
		{first, "Is there a chair?", "no", check.Contradicted}, {first, "Is there a chair?", "yes", check.Supported},
		{first, "Is there a table?", "no", doubtful}, {first, "Is there a bed?", "no", doubtful},
		{first, "Is there a toilet?", "yes", check.Contradicted}, {first, "Is there a toilet?", "no", check.Supported},
		{first, "Is there a cup?", "yes", check.NotCheckable}, {first, "Is there a piano?", "yes", check.NotCheckable},
		{first, "Is there a green couch?", "no", doubtful}, {first, "Is there a green couch?", "yes", check.NotCheckable},
		{partial, "Is there a toilet?", "yes", check.NotCheckable}, {partial, "Is there a sink?", "no", check.Contradicted},
		{first, "How many stools are there?", "two", check.Supported}, {first, "How many stools are there?", "1", check.Contradicted},
		{first, "How many stools are there?", "3", check.NotCheckable}, {first, "How many stools are there?", "9", check.Contradicted},
		{first, "How many stool(s) are in this room?", "2", check.Supported},
		{first, "How many towels are there?", "9", check.NotCheckable},
		{first, "What color is the couch?", "dark red", check.Supported}, {first, "What color is the couch?", "green", check.Contradicted},
		{first, "What color is the couch?", "maroon", check.Supported}, {first, "What color is the couch?", "teal", check.NotCheckable},
		{first, "What color is the couch?", "brown", check.NotCheckable}, {first, "What color is the couch?", "rust", check.NotCheckable},
	} {
		r := mustRun(t, []record.Probe{{ID: "q", SceneID: c.scene, Question: c.question, Answers: []string{c.label}}}, d)
		if got := r.Items[0].Finding; got.Verdict != c.want {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestLearnerSeesOnlyOtherRooms(t *testing.T) {
	var questions []record.Probe
	ask := func(room int, question, answer string) {
		for scan := range 2 {
			id := fmt.Sprintf("scene%04d_%02d", room, scan)
			questions = append(questions, record.Probe{ID: id + question, SceneID: id, Question: question, Answers: []string{answer}})
		}
	}
	for room := range 12 {
		ask(room, "Is there a door?", "yes")
		ask(room, "Who lives here?", fmt.Sprint("tenant", room))
		ask(room, fmt.Sprintf("Who sits at desk%d?", room), fmt.Sprint("clerk", room))
		ask(room, "Is there a piano?", "no")
	}
	m := mustRun(t, questions, nil).Metrics
	if m["blind_accuracy"].Value != 50 || m["constant_accuracy"].Value != 25 || !math.IsNaN(m["contradicted"].Value) {
		t.Errorf("got %+v", m)
	}
}

func TestSignatureCoversRoomsAndEveryScene(t *testing.T) {
	seen := map[string]bool{}
	for _, c := range []struct{ room, label, elsewhere string }{{"", "bed", "bed"}, {"hall", "bed", "bed"}, {"", "sink", "bed"}, {"", "bed", "sink"}} {
		questions := []record.Probe{{ID: "1", SceneID: "loft", Room: c.room, Question: "Is there a sink?", Answers: []string{"no"}}}
		signature := mustRun(t, questions, &scene.Dataset{Scenes: []scene.Scene{
			{ID: "loft", Objects: []scene.Object{{Label: c.label}}}, {ID: "shed", Objects: []scene.Object{{Label: c.elsewhere}}},
		}}).Signature
		if seen[signature] {
			t.Errorf("%+v has another's signature, %s", c, signature)
		}
		seen[signature] = true
	}
}
