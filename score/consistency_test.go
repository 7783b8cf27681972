package score

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// varied builds a group for each row of replies. With choices, each variant reverses them.
func varied(kind record.Kind, truth string, choices []string, rows ...[]string) (probes []record.Probe, answers []record.Answer) {
	for g, replies := range rows {
		for i, reply := range replies {
			p := record.Probe{ID: fmt.Sprint(g, "/", i), Group: fmt.Sprint(g), Kind: kind, Role: record.Original,
				Question: "Which?\nDetails", Choices: choices, Answers: []string{truth}, Tags: map[string]string{"orders": "all"}}
			if i > 0 {
				if p.Role = record.Variant; choices != nil {
					p.Choices = []string{choices[1], choices[0]}
				}
			}
			probes, answers = append(probes, p), append(answers, record.Answer{ID: p.ID, Answer: reply})
		}
	}
	return probes, answers
}

func TestCaCVFollowsTheOptionAndNotItsLetter(t *testing.T) {
	probes, answers := varied(record.Choices, "Dear Sam", []string{"Dear Sam", "dear sam"},
		[]string{"A", "B"}, []string{"B", "A"}, []string{"A", "A"}, []string{"Hmm.", "Hmm."})
	r := mustScore(t, probes, answers, Options{})
	wantValues(t, r.Metrics, map[string]float64{"cacv": 50, "cacv_chance": 50, "accuracy_original": 50, "accuracy_all": 37.5, "accuracy_best": 50, "accuracy_worst": 25})
	wantValues(t, r.By["consistent"]["no"], map[string]float64{"accuracy_all": 25})
	wantValues(t, r.By["choices"]["2"], map[string]float64{"cacv": 50})
	if top := r.Inconsistent; len(top) != 1 || top[0].Question != "Which?" || top[0].Inconsistent != 2 || !strings.Contains(r.Signature, "orders:all") {
		t.Errorf("%+v, %s", top, r.Signature)
	}
}

func TestCaQVComparesMeaning(t *testing.T) {
	probes, answers := varied(record.Rephrase, "couch", nil,
		[]string{"A sofa.", "couch", "It is the couch."}, []string{"bed", "bed", "couch"}, []string{"", "", ""}, []string{"bed", "bed", "bed"})
	wantValues(t, mustScore(t, probes, answers, Options{}).Metrics, map[string]float64{"caqv": 50, "accuracy_best": 50, "accuracy_worst": 25})

	r := mustScore(t, probes, answers[:len(answers)-1], Options{Partial: true})
	wantValues(t, r.Metrics, map[string]float64{"caqv": 33.33})
	wantWarning(t, r, "1 question left out")
}

func TestATagDoesNotAddToTheBreakdownOfItsName(t *testing.T) {
	probes, answers := pairsOf([2]string{"left", "left"})
	for i := range probes {
		probes[i].Kind, probes[i].Tags = record.Rephrase, map[string]string{"consistent": "yes"}
	}
	if n := mustScore(t, probes, answers, Options{}).By["consistent"]["yes"]["accuracy_all"].N; n != 1 {
		t.Errorf("one question counts %d times", n)
	}
}
