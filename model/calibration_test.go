package model_test

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// A model that guesses 30% of the time has a true hr_verified of 30 on scene pairs.
func TestTheIntervalHoldsTheTrueRateOfGuessing(t *testing.T) {
	d := realdata.ScanNet(t, "val")
	set, err := probes.Spatial(d, probes.SpatialOptions{Pairs: 600})
	if err != nil {
		t.Fatal(err)
	}
	pairs := slices.DeleteFunc(set.Probes, func(p record.Probe) bool { return p.Tags[record.PairTag] != "scene" })
	var requests []model.Request
	for i := range pairs {
		requests = append(requests, model.RequestFor(&pairs[i]))
	}
	blind, held := model.NewBlind(nil), 0
	for seed := range uint64(100) {
		answers, _ := model.Noisy(pairs, blind, 0.3, seed).Ask(t.Context(), requests)
		result, err := score.Score(pairs, answers, score.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if m := result.Metrics["hr_verified"]; m.Low <= 30 && 30 <= m.High {
			held++
		}
	}
	t.Logf("the interval held 30 for %d of 100 seeds, on %d pairs", held, len(pairs)/2)
	if held < 90 {
		t.Fail()
	}
}
