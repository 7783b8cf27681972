package score

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

func TestVerifiedPairsLookAtMeaningAndTruth(t *testing.T) {
	for replies, want := range map[[2]string][3]float64{ // hr_random, hr_verified, pair_accuracy
		{"couch", "desk"}: {0, 0, 100},
		{"A sofa is by the door.", "A desk is by the door."}: {100, 0, 100},
		{"couch", "The sofa."}:                               {0, 100, 0},
		{"lamp", "bed"}:                                      {0, 0, 0},
	} {
		probes, answers := pairsOf(replies)
		for i, truth := range []string{"couch", "desk"} {
			probes[i].Kind, probes[i].Question, probes[i].Answers = record.Spatial, "What is by the door?", []string{truth}
			probes[i].Tags[record.PairTag] = "scene"
		}
		wantValues(t, mustScore(t, probes, answers, Options{}).Metrics,
			map[string]float64{"hr_random": want[0], "hr_verified": want[1], "pair_accuracy": want[2]})
	}
}

func TestAPairThatSharesAnAnswerIsNotVerified(t *testing.T) {
	probes, answers := pairsOf([2]string{"left", "left"})
	probes[1].Answers = []string{"right", "left"}
	r := mustScore(t, probes, answers, Options{})
	if _, ok := r.Metrics["hr_verified"]; ok {
		t.Error("hr_verified charges a model that is right on both sides")
	}
	wantWarning(t, r, "share a correct answer")
}
