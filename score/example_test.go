package score_test

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

func ExampleScore() {
	probes := []record.Probe{
		{ID: "a", Group: "g", Kind: record.Opposite, Role: record.Original, Question: "What is on the desk?", Answers: []string{"lamp"}},
		{ID: "b", Group: "g", Kind: record.Opposite, Role: record.Variant, Question: "What is under the desk?"},
	}
	result, err := score.Score(probes, []record.Answer{{ID: "a", Answer: "A lamp."}, {ID: "b", Answer: "a lamp"}}, score.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(result.Metrics["em"].Value, result.Metrics["hr_opposite"].Value)
	// Output: 100 100
}

func ExampleCompare() {
	var probes []record.Probe
	var always, looks []record.Answer
	for i := range 40 {
		id, truth := fmt.Sprint("q", i), []string{"yes", "no"}[i%2]
		probes = append(probes, record.Probe{ID: id, SceneID: fmt.Sprintf("scene%04d_00", i), Question: "Is there a sink?", Answers: []string{truth}})
		always, looks = append(always, record.Answer{ID: id, Answer: "Yes."}), append(looks, record.Answer{ID: id, Answer: truth})
	}
	c, err := score.Compare(probes, []score.Contender{
		{Name: "always yes", Runs: [][]record.Answer{always}},
		{Name: "looks", Runs: [][]record.Answer{looks}},
	}, score.Options{})
	if err != nil {
		panic(err)
	}
	gain := c.Differences[0].Metrics["accuracy"]
	fmt.Printf("%+.0f [%.0f, %.0f], significant: %t\n", gain.Value, gain.Low, gain.High, gain.Significant())
	// Output: +50 [34, 66], significant: true
}
