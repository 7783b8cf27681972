package model_test

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

func TestReferenceModelsAnswerInTheProbesForm(t *testing.T) {
	const which = "Which way is the table: to my left, to my right, in front of me or behind me?"
	probes := []record.Probe{
		{ID: "metres", Kind: record.Measure, Form: record.NumberForm, Unit: "m", Question: "How far is the bed from the door, in meters?", Answers: []string{"2.5"}},
		{ID: "cm", Kind: record.QA, Form: record.NumberForm, Unit: "cm", Question: "How long is the bed, in centimeters?", Answers: []string{"210"}},
		{ID: "left", Kind: record.Situated, Form: record.TextForm, Question: which, Answers: []string{"left"}},
		{ID: "right", Kind: record.Situated, Form: record.TextForm, Question: which, Answers: []string{"right"}},
		{ID: "free", Kind: record.QA, Question: "What is closest to the bed?", Answers: []string{"lamp"}},
	}
	requests := lists.Map(probes, func(p record.Probe) model.Request { return model.RequestFor(&p) })
	guessed := [][]string{{"1"}, {"100"}, {"left"}, {"left"}, {"table"}}
	for spec, want := range map[string][][]string{
		"blind": guessed, "noisy:1": guessed,
		"random": {{"2.5"}, {"210"}, {"left", "right"}, {"left", "right"}, {"lamp"}},
	} {
		m, _, err := model.Open(t.Context(), spec, model.OpenOptions{Probes: probes})
		if err != nil {
			t.Fatal(err)
		}
		answers, err := m.Ask(t.Context(), requests)
		if err != nil {
			t.Fatal(err)
		}
		for i, a := range answers {
			if !slices.Contains(want[i], a.Answer) {
				t.Errorf("%s answers %s with %q, want one of %q", spec, a.ID, a.Answer, want[i])
			}
		}
	}
}
