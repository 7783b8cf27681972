package absence

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestNamed(t *testing.T) {
	for _, c := range []struct {
		question, answer string
		want             []string
	}{
		{"What is on the piano?", "a plant", []string{"plant", "piano"}},
		{"Is there a piano?", "yes", []string{"piano"}},
		{"Is there a piano?", "No.", nil},
		{"Is there a piano?", "", nil},
		{"Is there a piano by the brown sofa?", "no", []string{"couch"}},
		{"Is the bed next to a piano?", "no", []string{"bed"}},
		{"How many pianos are there?", "zero", nil},
		{"Where is a piano?", "", []string{"piano"}},
		{"Describe the room.", "There is a bed, but there is no piano.", []string{"bed"}},
	} {
		p := record.Probe{Question: c.question}
		if c.answer != "" {
			p.Answers = []string{c.answer}
		}
		if got := Named(&p, scene.DefaultLexicon()); !slices.Equal(got, c.want) {
			t.Errorf("%q, %q names %q, want %q", c.question, c.answer, got, c.want)
		}
	}
}

func TestEvidenceOfAnyScanVetoesAbsence(t *testing.T) {
	scenes := []scene.Scene{
		{ID: "scene0001_00", Objects: []scene.Object{{Label: "bed"}}},
		{ID: "scene0002_00", Objects: []scene.Object{{Label: "desk"}, {Label: "piano"}, {Label: "rug"}}},
	}
	x := New(scenes, scene.DefaultLexicon())
	if got := x.AllAbsent(&scenes[0]); !slices.Equal(got, []string{"desk", "piano"}) {
		t.Errorf("without evidence, %q are absent; annotators skip rugs", got)
	}
	x.Hear([]record.Probe{{SceneID: "scene0001_03", Context: "I sit at a table.", Question: "Can I see a piano?", Answers: []string{"no"}}})
	if got := x.AllAbsent(&scenes[0]); !slices.Equal(got, []string{"piano"}) || x.Absent(&scenes[0], "desk") {
		t.Errorf("with evidence, %q are absent; the table could be a desk", got)
	}
	for question, want := range map[string]bool{"Is there a desk by the bed?": true, "Is there a piano by the bed?": false} {
		if x.Disputes(&record.Probe{SceneID: "scene0001_50", Question: question, Answers: []string{"no"}}) != want {
			t.Errorf("a no to %q is disputed: want %t", question, want)
		}
	}
}
