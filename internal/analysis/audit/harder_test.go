package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

func TestHarderRewardsNeitherGuess(t *testing.T) {
	var questions []record.Probe
	for i := range 200 {
		p := record.Probe{ID: fmt.Sprint(i), SceneID: fmt.Sprintf("scene%04d_00", i), Question: "Which side?", Choices: []string{"left", "right"}}
		p.Answers = p.Choices[i%10/7:][:1] // 70% left
		questions = append(questions, p)
	}
	questions = append(questions, record.Probe{ID: "box", Question: "Find the lamp.", Form: record.BoxForm})
	r := mustRun(t, questions, nil)
	if easy, hard := *r.Items[0].Guessability, *r.Items[9].Guessability; easy < 0.6 || hard > 0.4 {
		t.Errorf("guessability of the common answer %v, of the rare one %v", easy, hard)
	}
	for keep, want := range map[float64]float64{0.1: 50, 0.8: 62.5} {
		kept, err := r.Harden(keep, 0)
		if err != nil {
			t.Fatal(err)
		}
		blind := r.Harder.Metrics["blind_accuracy"].Value
		if math.Abs(blind-want) > 5 || r.Harder.Kept != len(kept)-1 || kept[len(kept)-1].ID != "box" {
			t.Errorf("keeping %v: %d left, %+v", keep, len(kept), r.Harder)
		}
		if again := mustRun(t, kept, nil).Metrics["blind_accuracy"].Value; again != blind {
			t.Errorf("reported %v, but an audit of the subset gives %v", blind, again)
		}
	}
}

func TestBoxesAndDescriptionsAreNotGuessed(t *testing.T) {
	r := mustRun(t, []record.Probe{
		{ID: "1", Question: "Find the lamp.", Form: record.BoxForm},
		{ID: "2", Question: "Describe it.", Form: record.DescriptionForm, Answers: []string{"A lamp."}},
	}, nil)
	warned := slices.ContainsFunc(r.Warnings, func(w string) bool { return strings.Contains(w, "2 questions not guessed") })
	if !warned || r.Counts.NotGuessed != 2 || !math.IsNaN(r.Metrics["blind_accuracy"].Value) || r.Items[1].Guessability != nil {
		t.Errorf("got %+v", r)
	}
	if _, err := r.Harden(0.5, 0); err == nil {
		t.Error("a harder subset of what cannot be guessed")
	}
}
