package probes_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

func withChoices(choices ...string) []record.Probe {
	return []record.Probe{{ID: "q", Question: "Which is a gas?", Choices: choices, Answers: choices[:1]}}
}

func TestChoicesOrders(t *testing.T) {
	source := withChoices("neon", "tin", "salt", "oak")
	for orders, want := range map[probes.Orders]int{probes.AllOrders: 24, probes.RotatedOrders: 4, probes.SampledOrders: 6} {
		set, err := probes.Choices(source, probes.ChoicesOptions{Orders: orders})
		seen := map[string]bool{}
		for i, p := range set.Probes {
			seen[fmt.Sprint(p.Choices)] = true
			if (p.Role == record.Original) != (i == 0) || slices.IsSorted(p.Order) != (i == 0) ||
				p.Choices[slices.Index(p.Order, 0)] != "neon" || p.Tags["orders"] != string(orders) {
				t.Errorf("%s: bad probe %+v", orders, p)
			}
		}
		if err != nil || len(seen) != want || len(set.Probes) != want {
			t.Errorf("%s: %d orders, want %d: %v", orders, len(seen), want, err)
		}
	}
	if _, err := probes.Choices(withChoices(make([]string, 25)...), probes.ChoicesOptions{}); !errors.Is(err, probes.ErrTooManyOrders) {
		t.Errorf("25 options: %v", err)
	}
	for _, option := range []string{"All of the above.", "both A and B"} {
		if set, _ := probes.Choices(withChoices("neon", "argon", option), probes.ChoicesOptions{}); len(set.Probes) > 0 {
			t.Errorf("%q was reordered", option)
		}
	}
}

func TestChoicesOfScienceQA(t *testing.T) {
	q, err := benchmark.ReadQuestions(testenv.Data(t, "scienceqa/test.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for most, want := range map[int]int{0: 38938, 4: 34378} {
		if set, err := probes.Choices(q.Probes, probes.ChoicesOptions{MaxChoices: most}); len(set.Probes) != want {
			t.Errorf("at most %d choices: %d probes, want %d: %v", most, len(set.Probes), want, err)
		}
	}
}

// Spatial probes list every correct answer, so none of those may be among the wrong options.
func TestDrawnOptionsAreWrong(t *testing.T) {
	d := generatedScenes(40)
	questions := spatialProbes(t, d, probes.SpatialOptions{})
	right := map[string][]string{}
	for _, q := range questions {
		right[q.ID+"/choices"] = q.Answers
	}
	set, err := probes.Choices(questions, probes.ChoicesOptions{Scenes: d, Choices: 3, Orders: probes.RotatedOrders})
	if err != nil || len(set.Probes) < 60 { // a regression floor
		t.Fatal(len(set.Probes), set.Skipped, err)
	}
	for _, p := range set.Probes {
		correct := slices.DeleteFunc(slices.Clone(p.Choices), func(c string) bool { return !slices.Contains(right[p.Group], c) })
		if len(p.Choices) != 3 || !slices.Equal(correct, p.Answers) {
			t.Errorf("%s %q: the answers are %q", p.Question, p.Choices, right[p.Group])
		}
	}
}
