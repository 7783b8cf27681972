package score_test

import (
	"math"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

func TestSightOfLEO(t *testing.T) {
	for split, want := range map[string][3]float64{"random": {1707, 2.34, 15.69}, "popular": {1699, 2.02, 7.80}, "adversarial": {1696, 1.80, 6.91}} {
		q, err := benchmark.ReadQuestions(testenv.Data(t, "3dpope/"+split+".json"))
		if err != nil {
			t.Fatal(err)
		}
		r, err := q.Score(score.Options{}, testenv.Data(t, "3dpope/leo_"+split+"_answers.json"))
		if err != nil {
			t.Fatal(err)
		}
		sight, gain := r.Metrics[score.Sight], r.Metrics[score.SceneGain]
		if float64(sight.N) != want[0] || math.Abs(gain.Value-want[1]) > 0.005 || math.Abs(sight.Value-want[2]) > 0.005 {
			t.Errorf("%s: got %+v and %+v, want %v", split, gain, sight, want)
		}
	}
}

func TestSightOfTheOracleWithNoise(t *testing.T) {
	const seeds = 100
	probes := score.CalibrationProbes(t)
	sight := func(m model.Model) score.Metric {
		answers, err := m.Ask(t.Context(), lists.Map(probes, func(p record.Probe) model.Request { return model.RequestFor(&p) }))
		if err != nil {
			t.Fatal(err)
		}
		r, err := score.Score(probes, answers, score.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return r.Metrics[score.Sight]
	}
	if m := sight(model.Oracle(probes)); math.Abs(m.Value-100) > 1e-9 {
		t.Errorf("the oracle has %+v", m)
	}
	held := 0
	for seed := range seeds {
		if m := sight(model.Noisy(probes, nil, 0.3, uint64(seed))); m.Low <= 70 && 70 <= m.High {
			held++
		}
	}
	if t.Logf("noisy:0.3 holds 70 in %d of %d seeds", held, seeds); held < 92 {
		t.Error("that is too few")
	}
}
