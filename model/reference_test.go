package model

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

func TestBlindLearnsPriors(t *testing.T) {
	var train []record.Probe
	for question, answers := range map[string][]string{
		"What color is the sink?":            {"white", "White.", "steel"},
		"What color is the desk by the bed?": {"brown", "brown", "black"},
		"How many desks are there?":          {"3"},
		"Is there a piano?":                  {"yes", "no"},
	} {
		for _, answer := range answers {
			train = append(train, record.Probe{ID: fmt.Sprint(len(train)), Question: question, Answers: []string{answer}})
		}
	}
	b := NewBlind(train)
	for question, want := range map[string]string{
		"what color is the sink":           "white",
		"What color is the bathroom sink?": "white",
		"What color is the small desk?":    "brown",
		"How many lamps are there?":        "3",
		"Is there a piano?":                "no",
		"What shape is the rug?":           "rectangular",
	} {
		if got := b.Guess(question, nil); got != want {
			t.Errorf("%s: got %q, want %q", question, got, want)
		}
	}
	if got := b.Guess("What color is the sink?", []string{"red", "steel"}); got != "steel" {
		t.Errorf("among choices: got %q", got)
	}
}

func TestNoisyGuessesWholeGroups(t *testing.T) {
	var probes []record.Probe
	var requests []Request
	for i := range 4000 {
		probes = append(probes, record.Probe{ID: fmt.Sprint(i), Group: fmt.Sprint(i / 2), Question: "What color is it?", Answers: []string{"teal"}})
		requests = append(requests, RequestFor(&probes[i]))
	}
	answers, _ := Noisy(probes, NewBlind(nil), 0.3, 1).Ask(t.Context(), requests)
	guessed := 0
	for i := 0; i < len(answers); i += 2 {
		if answers[i].Answer != answers[i+1].Answer {
			t.Fatalf("group %d is split", i/2)
		}
		if answers[i].Answer != "teal" {
			guessed++
		}
	}
	if guessed < 540 || guessed > 660 {
		t.Errorf("guessed %d of 2,000 groups, want about 600", guessed)
	}
}

func ExampleOracle() {
	probes := []record.Probe{
		{ID: "here", Question: "What is on the desk?", Answers: []string{"lamp"}},
		{ID: "there", Question: "What is on the desk?"},
	}
	answers, _ := Oracle(probes).Ask(context.Background(), []Request{RequestFor(&probes[0]), RequestFor(&probes[1])})
	fmt.Println(answers[0].Answer, answers[1].Answer)
	// Output: lamp unanswerable
}

func TestNoisyDrawsForEachProbeThatHasNoGroup(t *testing.T) {
	probes := numberedProbes(50)
	for i := range probes {
		probes[i].Group = ""
	}
	guessed := Noisy(probes, nil, 0.5, 0).(*noisy).guessed
	if !slices.ContainsFunc(probes, func(p record.Probe) bool { return guessed[p.ID] != guessed["q0"] }) {
		t.Error("one draw served all the probes")
	}
}
