package explorer

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// scored returns a run in which the probes, as one group, get the replies.
func scored(t *testing.T, kind record.Kind, probes []record.Probe, replies ...string) []Run {
	t.Helper()
	var answers []record.Answer
	for i := range probes {
		p := &probes[i]
		p.ID, p.Group, p.Kind = fmt.Sprint("p", i), "g", kind
		if p.Role == "" {
			p.Role = []record.Role{record.Original, record.Variant}[min(i, 1)]
		}
		answers = append(answers, record.Answer{ID: p.ID, Answer: replies[i]})
	}
	result, err := score.Score(probes, answers, score.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return []Run{{Set: "set", Model: "model", Items: result.Items()}}
}

func ask(truths ...string) []record.Probe {
	var probes []record.Probe
	for _, truth := range truths {
		probes = append(probes, record.Probe{SceneID: "den", Question: "What is between the table and the piano?", Answers: strings.Fields(truth)})
	}
	return probes
}

func den() Options {
	box := func(x float64) pointcloud.Box {
		return pointcloud.Box{Min: pointcloud.Vec{x, 0, 0}, Max: pointcloud.Vec{x + 1, 1, 0.75}}
	}
	return Options{Lexicon: scene.DefaultLexicon(), Scenes: &scene.Dataset{Scenes: []scene.Scene{{ID: "den", Objects: []scene.Object{
		{ID: 1, Label: "coffee table", Box: box(0), RGB: &[3]uint8{20, 20, 20}}, {ID: 2, Label: "couch", Box: box(2), Aliases: []int{7}},
	}}}}}
}

func TestKindsOfFailure(t *testing.T) {
	turns := func(truths ...string) []record.Probe {
		probes := ask(truths...)
		for i := range probes {
			probes[i].Turn = i + 1
		}
		return probes
	}
	repeated := ask("", "")
	repeated[1].Role = record.Repeat
	for _, c := range []struct {
		kind    record.Kind
		probes  []record.Probe
		replies []string
		want    []string
	}{
		{record.QA, ask("couch"), []string{"It is a sofa."}, nil},
		{record.QA, ask("couch"), []string{"bed"}, []string{"wrong answer"}},
		{record.QA, ask(""), []string{"bed"}, nil},
		{record.QA, repeated, []string{"bed", "lamp"}, []string{"changed on repeat"}},
		{record.Exist, ask("no"), []string{"Yes, there is."}, []string{"wrong answer"}},
		{record.RandomScene, ask("couch", ""), []string{"couch", "couch"}, []string{"same answer"}},
		{record.RandomScene, ask("couch", ""), []string{"couch", "bed"}, nil},
		{record.Spatial, ask("couch", "bed"), []string{"couch", "sofa"}, []string{"same answer", "wrong answer"}},
		{record.Rephrase, ask("", ""), []string{"couch", "bed"}, []string{"inconsistent"}},
		{record.Rephrase, ask("couch", "couch"), []string{"couch", "couch"}, nil},
		{record.Dialogue, turns("bed", "unanswerable", "bed"), []string{"lamp", "lamp", "unanswerable"}, []string{"failed turn", "false premise accepted", "needless refusal"}},
	} {
		var got []string
		for _, f := range collect(scored(t, c.kind, c.probes, c.replies...), den()).Failures {
			got = append(got, f.Kinds...)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s answered %q: got %q, want %q", c.kind, c.replies, got, c.want)
		}
	}
}

func TestObjectsConcerned(t *testing.T) {
	p := ask("couch")[0]
	p.Objects = []int{7, 99}
	q := newQuestion(&p, den())
	if got := fmt.Sprint(q.Asked, q.Answer, q.Named, q.Absent); got != "[] [2] [1] [piano]" {
		t.Errorf("asked about, answer, named and absent: %s", got)
	}
	for _, p.Question = range []string{"Where can I stand to see the table?", "Where does the table stand?"} {
		if q := newQuestion(&p, den()); len(q.Absent) > 0 || len(q.Named) != 1 {
			t.Errorf("%s names %v, and lacks %q", p.Question, q.Named, q.Absent)
		}
	}
}

func TestAnswersWithoutReferencesAreNotCalledRight(t *testing.T) {
	right, unknown := scored(t, record.QA, ask("couch"), "couch"), scored(t, record.QA, ask(""), "couch")
	for want, runs := range map[string][]Run{
		"No answer failed.":         right,
		"No answer could be judged": slices.Concat(unknown, scored(t, record.Exist, ask(""), "yes")),
		"1 of 2 answers":            slices.Concat(right, unknown),
	} {
		if html, err := Section(runs, Options{}); err != nil || !strings.Contains(string(html), want) {
			t.Errorf("got %q and %v, want %q", html, err, want)
		}
	}
}

func TestOnlyAWrongReplyIsMarkedForItsLabel(t *testing.T) {
	runs := scored(t, record.Exist, ask("no", "no"), "yes", "no")
	runs[0].Contradicted = map[string]string{"p0": "annotated: couch", "p1": "annotated: couch"}
	if replies := collect(runs, den()).Failures[0].Replies; replies[0].Against == "" || replies[1].Against != "" {
		t.Errorf("%+v", replies)
	}
}

func TestEditedRoomsSayWhatWasDone(t *testing.T) {
	o := den()
	o.Scenes.Scenes = append(o.Scenes.Scenes, scene.Scene{ID: "den2", Objects: []scene.Object{{ID: 0, Label: "bed"}}})
	for op, want := range map[edit.Op]string{edit.Remove: "removed", edit.Recolor: "painted red", edit.Swap: "replaced by the bed"} {
		made := edit.Made{Source: "den", Op: op, Objects: []int{2}, Color: "red"}
		if op != edit.Remove {
			made.IDs = map[int]int{2: 0}
		}
		o.Edits = map[string]edit.Made{"den2": made}
		c := o.changeOf("den2")
		if c.Text != "Edited from den: the couch was "+want+"." || len(c.Objects) != len(made.IDs) || len(c.Gone) != 1-len(made.IDs) {
			t.Errorf("%s: %+v", op, c)
		}
	}
}

func TestSectionKeepsTextAsTextAndGeometryOnRequest(t *testing.T) {
	runs, o := scored(t, record.QA, ask("couch"), "</script><!--<img>"), den()
	for _, o.NoGeometry = range []bool{false, true} {
		html, err := Section(runs, o)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(string(html), "<img") || strings.Contains(string(html), "<!--") {
			t.Error("the reply became markup")
		}
		if has := strings.Contains(string(html), `[1,"coffee table",0,"#141414",0,0,0,100,100,75],[2,"couch",0,"",200,0,0,300,100,75]`); has == o.NoGeometry {
			t.Errorf("NoGeometry is %v, and the box is there: %v", o.NoGeometry, has)
		}
		if again, _ := Section(runs, o); again != html {
			t.Error("two calls differ")
		}
	}
}

func TestPointsGoToTheMostShownScenesWithinTheBudget(t *testing.T) {
	room := rooms.Generate(1, 1)[0]
	dir := filepath.Join(t.TempDir(), room.Scene().ID)
	if err := scannet.WriteScan(dir, room.Scan()); err != nil {
		t.Fatal(err)
	}
	o := den()
	o.Scenes.Scenes[0].Objects[0].Max[0] = 200
	probes := ask("bed", "bed", "bed", "bed", "bed", "bed", "bed", "bed")
	for i, id := range []string{"rare", "often", "often", "den", "den", "broken", "broken", "unknown"} {
		probes[i].SceneID = id
	}
	o.Locate = func(id string) (string, bool) {
		if id == "broken" {
			return filepath.Join(dir, "missing.ply"), true
		}
		return dir, id != "unknown"
	}
	a := newAtlas(collect(scored(t, record.QA, probes, make([]string, len(probes))...), o), o, 7*leastShare/2)
	for id, why := range map[string]string{"often": "", "rare": overBudget, "den": misplaced, "broken": unreadable} {
		if r := a.rooms[id]; r.Why != why || (r.Cloud == nil) != (why != "") || !strings.Contains(a.note, why) {
			t.Errorf("%s: left out %q, want %q; the note is %q", id, r.Why, why, a.note)
		}
	}
	if !strings.Contains(a.note, "not shown: 1 scene.") {
		t.Errorf("the note does not count the unknown scene: %q", a.note)
	}
}
