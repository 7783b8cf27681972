package report

import (
	"encoding/base64"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// suite returns a file of two sets, each with 160 pairs of rooms, and the rooms. Its model knows every colour,
// and says that everything is there. Room 0 has the piano that its label denies.
func suite() (Set, *scene.Dataset) {
	set, scenes := Set{Name: "suite", Models: []Model{{Name: "ours", Runs: make([]Run, 1)}}}, &scene.Dataset{}
	run := &set.Models[0].Runs[0]
	for i := range 320 {
		room, side, class := fmt.Sprintf("room%03d", i), i%2, []string{"piano", "piano", "piano", "bed"}[i/2%4]
		objects := []scene.Object{{ID: 0, Label: "floor"}}
		if side == 1 || i == 0 {
			objects = append(objects, scene.Object{ID: 1, Label: class})
		}
		scenes.Scenes = append(scenes.Scenes, scene.Scene{ID: room, Objects: objects})
		ask := func(name string, kind record.Kind, question, truth, reply string) {
			set.Probes = append(set.Probes, record.Probe{
				ID: fmt.Sprint(name, i), Group: fmt.Sprint(name, i/2), Kind: kind, Role: []record.Role{record.Original, record.Variant}[side],
				SceneID: room, Question: question, Answers: []string{truth}, Tags: map[string]string{record.SetTag: name, record.PairTag: record.ScenePair},
			})
			run.Answers = append(run.Answers, record.Answer{ID: fmt.Sprint(name, i), Answer: reply})
		}
		color := []string{"red", "blue"}[(i+i/2)%2]
		ask("exist", record.Exist, "Is there a "+class+" in the room?", []string{"no", "yes"}[side], "Yes.")
		ask("color", record.Spatial, "What color is the stool?", color, color)
	}
	return set, scenes
}

func TestFirstScreenOfASuite(t *testing.T) {
	set, scenes := suite()
	for _, given := range []*scene.Dataset{nil, scenes} {
		set.Options.Scenes = given
		r, _ := build(t, Input{Sets: []Set{set}, Scenes: given})
		v := r.page.Verdicts[0]
		if !strings.HasPrefix(v.Sentence, "On suite, ours looks: its sight is ") || !strings.Contains(v.Sentence, "(95% interval ") || strings.Contains(v.Sentence, "give the scenes") {
			t.Errorf("the sentence is %q", v.Sentence)
		}
		abilities := lists.Map(v.Abilities, func(a abilityRow) string { return fmt.Sprint(a.Name, " ", a.Verdict, " ", a.Sight.Text) })
		if want := []string{"exist guesses 0.0", "color looks 100.0"}; !slices.Equal(abilities, want) || v.HasContext() != (given != nil) {
			t.Errorf("abilities %q, want %q; beside the context guesser: %v", abilities, want, v.HasContext())
		}
		pianos := map[bool]string{false: "120", true: "119"}[given != nil] // the contradicted label is left out
		if c := v.Classes[0]; c.Name != "piano" || c.Times != pianos || c.Cases != pianos || c.Link != "#failures?class=piano&model=ours&set=exist" {
			t.Errorf("the most invented class is %+v", c)
		}
		if got := lists.Map(r.page.Findings, func(f finding) string { return f.Set }); !slices.Equal(got, []string{"exist", "color"}) {
			t.Errorf("there are findings on %q", got)
		}
	}
}

func TestASetOfASuiteScoresAsItWouldAlone(t *testing.T) {
	whole, scenes := suite()
	whole.Options.Scenes = scenes
	alone := whole
	alone.Name, alone.Probes = "exist", record.Sets(whole.Probes)[0].Of(whole.Probes)
	alone.Models = []Model{{Name: "ours", Runs: []Run{{Answers: answersTo(alone.Probes, [][]record.Answer{whole.Models[0].Runs[0].Answers})[0]}}}}
	a, _ := build(t, Input{Sets: []Set{whole}})
	b, _ := build(t, Input{Sets: []Set{alone}})
	got, want := a.guessers().Tables[0], b.guessers().Tables[0]
	if !reflect.DeepEqual(got, want) || len(got.Rows) != 4 {
		t.Errorf("in the suite %v, alone %v; want the model and three references", got, want)
	}
	if m := a.sets[0].models[0]; m.context[score.Sight].Value != m.judgement.Context.Sight.Value {
		t.Errorf("the table's context guesser has %v, and the verdict's %v", m.context[score.Sight], m.judgement.Context.Sight)
	}
}

func TestTypesOfOneSetAreItsAbilities(t *testing.T) {
	set, _ := suite()
	for _, p := range set.Probes {
		p.Tags[record.TypeTag] = p.Tags[record.SetTag]
		delete(p.Tags, record.SetTag)
	}
	set.Models[0].Runs = append(set.Models[0].Runs, set.Models[0].Runs[0])
	r, _ := build(t, Input{Sets: []Set{set}})
	v := r.page.Verdicts[0]
	if v.Tally != "By ability: guesses in 1, looks in 1" || v.Abilities[0].Link != "#failures?model=ours&set=suite&type=exist" || !strings.Contains(v.Sentence, "mean of 2 runs") {
		t.Errorf("%+v", v)
	}
}

func TestStatedAbilitiesComeBeforeSets(t *testing.T) {
	set, _ := suite()
	for _, p := range set.Probes {
		p.Tags[record.AbilityTag] = map[string]string{"exist": "existence", "color": "colour"}[p.Tags[record.SetTag]]
	}
	r, _ := build(t, Input{Sets: []Set{set}})
	a, scored := r.page.Verdicts[0].Abilities[0], r.files[0].models[0].first.By[record.AbilityTag]["existence"]
	if a.Link != "#failures?ability=existence&model=ours" || a.Verdict != score.Guesses || *a.Sight != *markOf(scored, score.Sight) {
		t.Errorf("the first ability is %+v, and score gives %v", a, scored[score.Sight])
	}
}

func TestAPartialVerdictSaysSo(t *testing.T) {
	set := pairs("ours", 10)
	run := &set.Models[0].Runs[0]
	run.Answers, set.Options.Partial = run.Answers[:60], true
	r, _ := build(t, Input{Sets: []Set{set}})
	if got := r.page.Verdicts[0].Sentence; !strings.HasPrefix(got, "On pairs (only 60 of its 80 questions answered), ") {
		t.Errorf("the sentence is %q", got)
	}
}

func TestModelsDoNotShareAName(t *testing.T) {
	set := pairs("ours", 10)
	set.Models = append(set.Models, pairs("ours", 20).Models...)
	r, _ := build(t, Input{Sets: []Set{set}})
	if names := r.modelNames(); !slices.Equal(names, []string{"ours", "ours (2)"}) || !strings.Contains(r.Warnings[0], `"ours (2)"`) {
		t.Errorf("names %q, warnings %q", names, r.Warnings)
	}
}

func TestTablesAreSavedWithTheirIntervalsAndMarks(t *testing.T) {
	g := gridOf(table.Table{Title: "A/b", Header: []string{"model", "rooms", "sight", "range"}, Rows: [][]string{
		{"=a_b", "9", "-1.50 [-3.0, 0.2]", "[1, 2]"}, {"c", "1,200", "-", "-"},
	}})
	content := func(d download) string {
		_, encoded, _ := strings.Cut(string(d.Address), ",")
		text, _ := base64.StdEncoding.DecodeString(encoded)
		return string(text)
	}
	if got, want := content(g.Files[0]), "model,rooms,sight,sight low,sight high,range low,range high\n'=a_b *,9,-1.50,-3.0,0.2,1,2\nc,1200,,,,,\n"; got != want || g.Files[0].Name != "a-b.csv" {
		t.Errorf("%s holds %q, want %q", g.Files[0].Name, got, want)
	}
	if got := content(g.Files[1]); !strings.Contains(got, `=a\_b *`) || !strings.Contains(got, "fewer than 10 rooms") {
		t.Errorf("the LaTeX is %q", got)
	}
}
