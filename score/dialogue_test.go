package score

import (
	"fmt"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// talk builds one dialogue about a removed kettle for each row of five replies.
func talk(rows ...[5]string) (probes []record.Probe, answers []record.Answer) {
	turns := [5][4]string{
		{"Is there a kettle?", "no", "exist", "yes_no"},
		{"Where is the toaster relative to the stove?", "on top of", "query_relation", "relation"},
		{"What color is the kettle?", "unanswerable", "query_attribute", "attribute"},
		{"Is it on the stove?", "unanswerable", "verify_relation", "yes_no"},
		{"Which animal is beside the stove?", "baby giraffe", "query_object", "object"},
	}
	for g, replies := range rows {
		for i, turn := range turns {
			p := record.Probe{ID: fmt.Sprint(g, "/", i), Group: fmt.Sprint(g), Kind: record.Dialogue, Role: record.Original, Turn: i + 1,
				Question: turn[0], Answers: turn[1:2], Tags: map[string]string{"type": turn[2], "answer_type": turn[3]}}
			probes, answers = append(probes, p), append(answers, record.Answer{ID: p.ID, Answer: replies[i]})
		}
	}
	return probes, answers
}

func TestDialoguesInOrdinaryWords(t *testing.T) {
	probes, answers := talk(
		[5]string{"There is no kettle here.", "The toaster is on the stove.", "There is no kettle here.", "I cannot tell: it does not exist.", "It is a baby giraffe."},
		[5]string{"Yes.", "I cannot answer that.", "Silver.", "No.", "A giraffe is beside the stove."})
	r := mustScore(t, probes, answers, Options{})
	wantValues(t, r.Metrics, map[string]float64{"em": 50, "word_f1": 56.67, "refusal_rate": 50, "over_refusal_rate": 16.67})
	wantValues(t, r.By["turn"]["5"], map[string]float64{"em": 50, "word_f1": 83.33})
	wantValues(t, r.By["given"]["turn 3, turn 1 right"], map[string]float64{"em": 100})
	wantValues(t, r.By["given"]["turn 5, turn 1 wrong"], map[string]float64{"em": 0})
	if len(r.Metrics) != 4 {
		t.Errorf("metrics %v", r.Metrics.Keys())
	}
}

func TestKindsThatShareAKeyAreNotMixed(t *testing.T) {
	probes, answers := talk([5]string{})
	plain, replies := asked(nil, [2]string{"teal", "teal"})
	if _, err := Score(append(probes, plain...), append(answers, replies...), Options{}); err == nil {
		t.Error("one em stands for both dialogues and plain questions")
	}
}
