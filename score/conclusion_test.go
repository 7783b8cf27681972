package score_test

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

func TestConclusionsAreRead(t *testing.T) {
	for name, want := range map[string]struct {
		answers   []string
		accuracy  float64
		abstained int
	}{
		"reasoned-replies":         {[]string{"sink", "bed", "4", "2", "maroon", "Charcoal."}, 100, 0},
		"refusal-read-as-no":       {[]string{"", "", "", "", ""}, 0, 5},
		"negation-elsewhere":       {[]string{"yes", "yes", "yes", "", ""}, 60, 0},
		"letter-and-quoted-option": {[]string{`"Blue Kettle"`}, 100, 0},
	} {
		t.Run(name, func(t *testing.T) {
			dir := "../testdata/cases/" + name
			questions, err := benchmark.ReadQuestions(dir + "/q.jsonl")
			if err != nil {
				t.Fatal(err)
			}
			result, err := score.Score(questions.Probes, jsonValues[record.Answer](t, dir+"/a.jsonl"), score.Options{})
			if err != nil {
				t.Fatal(err)
			}
			var answers []string
			for _, it := range result.Items() {
				answers = append(answers, it.Answer)
			}
			accuracy := result.Metrics["accuracy"].Value
			if !slices.Equal(answers, want.answers) || accuracy != want.accuracy || result.Counts.Abstained != want.abstained {
				t.Errorf("read %q, accuracy %g, %d abstained; want %v", answers, accuracy, result.Counts.Abstained, want)
			}
		})
	}
}

func TestNumbersCompareAsNumbers(t *testing.T) {
	for pair, want := range map[[2]string]float64{{".5", "0.5"}: 100, {".5", "5"}: 0, {"1.50", "1.5"}: 100, {"150", "15"}: 0, {"one hundred", "100"}: 100} {
		probes := []record.Probe{{ID: "q", Question: "How wide is the gap?", Answers: pair[1:]}}
		result, err := score.Score(probes, []record.Answer{{ID: "q", Answer: pair[0]}}, score.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Metrics["em"].Value; got != want {
			t.Errorf("%q: em is %g, want %g", pair, got, want)
		}
	}
}
