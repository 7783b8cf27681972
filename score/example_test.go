package score_test

import (
	"fmt"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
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

// A metric of one's own gets an interval by room, and a paired test in Compare.
func ExampleCustom() {
	var probes []record.Probe
	var answers []record.Answer
	for i := range 40 {
		id := fmt.Sprint("q", i)
		probes = append(probes, record.Probe{ID: id, SceneID: fmt.Sprintf("scene%04d_00", i/2), Question: "What is on the desk?", Answers: []string{"lamp"}})
		answers = append(answers, record.Answer{ID: id, Answer: []string{"lamp", "It is a lamp.", "mug"}[i%3]})
	}
	terse := score.Custom{
		Descriptor: score.Descriptor{Key: "right_in_a_word", Better: score.Higher, Range: stats.Proportion, Weight: 50},
		Judge: func(it score.Item) []float64 {
			if len(strings.Fields(it.Reply)) > 1 {
				return []float64{0}
			}
			return []float64{it.Credit}
		},
	}
	result, err := score.Score(probes, answers, score.Options{Metrics: []score.Custom{terse}})
	if err != nil {
		panic(err)
	}
	m := result.Metrics["right_in_a_word"]
	fmt.Printf("%.0f [%.0f, %.0f] in %d rooms\n", m.Value, m.Low, m.High, m.Rooms)
	// Output: 35 [21, 52] in 20 rooms
}
