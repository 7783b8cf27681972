package probes_test

import (
	"context"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

// parrot gives one reply to every prompt.
type parrot string

func (p parrot) Complete(_ context.Context, prompts []string) ([]string, error) {
	return slices.Repeat([]string{string(p)}, len(prompts)), nil
}

var whereGlobe = []record.Probe{{ID: "q", SceneID: "s", Question: "Where is the globe?", Answers: []string{"left of crib"}}}

func TestRephraseByModel(t *testing.T) {
	reply := parrot("Here they are:\n1. \"Where can the globe be found?\"\n2) Where is the lamp?\n- Where is the globe?")
	set, err := probes.RephraseByModel(t.Context(), whereGlobe, reply, probes.RephraseOptions{})
	if err != nil || len(set.Probes) != 2 || len(set.Skipped) != 2 ||
		set.Probes[1].Question != "Where can the globe be found?" || set.Probes[1].Tags["reworded"] != "llm" {
		t.Errorf("%+v, %v", set, err)
	}
}

func TestSRByModel(t *testing.T) {
	for reply, want := range map[parrot]int{
		"Question: What is to the left of the crib?\nAnswer: globe":              1,
		`{"question": "What is to the left of the crib?", "answer": "globe"}`:    1,
		"Question: What is to the right of the crib?\nAnswer: globe":             0,
		"Question: What is the crib to the left of?\nAnswer: globe":              0,
		"Question: What is to the left of the globe?\nAnswer: crib":              0,
		"Question: What is to the left of the bathtub?\nAnswer: globe":           0,
		"Question: What is to the left of the crib by the globe?\nAnswer: globe": 0,
		"NONE": 0,
		"":     0,
	} {
		set, err := probes.SRByModel(t.Context(), whereGlobe, reply, probes.SROptions{})
		if err != nil || len(set.Probes) != want || want == 1 && set.Probes[0].Tags["made"] != "llm" {
			t.Errorf("%q: %+v, %v", reply, set, err)
		}
	}
}
