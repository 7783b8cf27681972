package score

import (
	"fmt"
	"math"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// asked builds one probe for each (truth, reply), each in a room of its own.
func asked(choices []string, rows ...[2]string) (probes []record.Probe, answers []record.Answer) {
	for i, row := range rows {
		id := fmt.Sprint(i)
		probes = append(probes, record.Probe{ID: id, Group: id, Kind: record.QA, Role: record.Original, Question: "?", Choices: choices, Answers: row[:1]})
		answers = append(answers, record.Answer{ID: id, Answer: row[1]})
	}
	return probes, answers
}

func TestYesOrNo(t *testing.T) {
	probes, answers := asked(nil, [2]string{"yes", "Yes, a tall one."}, [2]string{"Yes", "I do not know"}, [2]string{"yes", "<think>yes"},
		[2]string{"no", "There isn't one"}, [2]string{"no", "yes"})
	r := mustScore(t, probes, answers, Options{})
	wantValues(t, r.Metrics, map[string]float64{"accuracy": 40, "precision": 50, "recall": 33.33, "f1": 40, "yes_rate": 40})
	if r.Counts.Unparsed != 1 || r.Counts.Truncated != 1 || len(r.Metrics) != 5 {
		t.Errorf("counts %+v, metrics %v", r.Counts, r.Metrics.Keys())
	}
}

func TestAModelThatAlwaysSaysNo(t *testing.T) {
	probes, answers := asked(nil, [2]string{"yes", "no"}, [2]string{"no", "no"})
	wantValues(t, mustScore(t, probes, answers, Options{}).Metrics, map[string]float64{"accuracy": 50, "precision": math.NaN(), "recall": 0, "f1": 0})
}

func TestYesAmongFreeTextIsFreeText(t *testing.T) {
	probes, answers := asked(nil, [2]string{"yes", "Yes."}, [2]string{"left", "<think>left?</think>right"})
	r := mustScore(t, probes, answers, Options{})
	wantValues(t, r.Metrics, map[string]float64{"em": 50, "rouge_l": 50})
	wantWarning(t, r, "no meteor")
}

func TestChoices(t *testing.T) {
	probes, answers := asked([]string{"desk", "lamp", "None"}, [2]string{"lamp", "The answer is a lamp"}, [2]string{"None", "Answer: **C**"},
		[2]string{"desk", "B"}, [2]string{"desk", "Hard to say."})
	wantValues(t, mustScore(t, probes, answers, Options{}).Metrics, map[string]float64{"accuracy": 50})
}

func TestRankedAnswersAndQuirks(t *testing.T) {
	probes, answers := asked(nil, [2]string{"teal", "Teal"}, [2]string{"box", "bin"})
	answers[1].Ranked = []string{"bin", "box"}
	r := mustScore(t, probes, answers, Options{Protocol: "scanqa"})
	wantValues(t, r.Metrics, map[string]float64{"em": 0, "em_at_10": 50})
	wantWarning(t, r, "changed 1 item: em is 0.00 and would be 50.00")
}
