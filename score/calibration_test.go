package score_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

var calibrationSet = flag.String("calibrate", "", "measure sight's intervals in full on this question `FILE`, which needs over 71 rooms")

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

// calibration returns the probes to measure on and the number of runs: generated ones and few, unless a file is named.
func calibration(t *testing.T, quick, full int) (probes []record.Probe, runs int) {
	t.Helper()
	if *calibrationSet != "" {
		q, err := benchmark.ReadQuestions(*calibrationSet)
		if err != nil {
			t.Fatal(err)
		}
		return q.Probes, full
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for room := range 100 {
		for class := range 12 {
			if rng.IntN(class+2) < 2 { // a few classes are asked about in most rooms, and most in a few
				id := fmt.Sprint(room, "/", class)
				probes = append(probes, record.Probe{ID: id, Group: id, Kind: record.Exist, Role: record.Original, SceneID: fmt.Sprint("room", room),
					Question: fmt.Sprintf("Is there a thing %d?", class), Answers: []string{lo.Ternary(rng.IntN(10) < 3+class%5, "yes", "no")}})
			}
		}
	}
	return probes, quick
}

// A guesser answers from the truths that its prompt had in rooms outside the test, and from a mood that it keeps throughout a room.
type guesser struct {
	name   string
	steady bool // it gives one prompt one answer
	guess  func(rng *rand.Rand, seen []string, mood float64) string
}

var guessers = []guesser{
	{"constant", true, func(*rand.Rand, []string, float64) string { return "yes" }},
	{"learned prior", true, func(_ *rand.Rand, seen []string, _ float64) string {
		counts := lo.CountValues(seen)
		return slices.MaxFunc(seen, func(a, b string) int { return counts[a] - counts[b] })
	}},
	{"random", false, func(rng *rand.Rand, seen []string, _ float64) string {
		distinct := lo.Uniq(seen)
		return distinct[rng.IntN(len(distinct))]
	}},
	{"sampling", false, func(rng *rand.Rand, seen []string, _ float64) string { return seen[rng.IntN(len(seen))] }},
	{"one mood a room", false, func(_ *rand.Rand, seen []string, mood float64) string { return seen[int(mood*float64(len(seen)))] }},
}

// trial draws some rooms and scores a guesser on them.
func (g guesser) trial(t *testing.T, all []record.Probe, rooms int, rng *rand.Rand) *score.Result {
	names, moods := lo.Uniq(lists.Map(all, func(p record.Probe) string { return p.RoomID() })), map[string]float64{}
	for _, i := range rng.Perm(len(names))[:rooms] {
		moods[names[i]] = rng.Float64()
	}
	var probes []record.Probe
	seen := map[string][]string{}
	for _, p := range all {
		if _, tested := moods[p.RoomID()]; tested {
			p.Tags = nil // no breakdown is needed
			probes = append(probes, p)
		} else {
			seen[p.Question] = append(seen[p.Question], p.Answers[0])
		}
	}
	r, err := score.Score(probes, lists.Map(probes, func(p record.Probe) record.Answer {
		known := slices.Sorted(slices.Values(seen[p.Question]))
		if len(known) == 0 {
			known = []string{"no", "yes"}
		}
		return record.Answer{ID: p.ID, Answer: g.guess(rng, known, moods[p.RoomID()])}
	}), score.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestNoGuesserEarnsSight(t *testing.T) {
	probes, runs := calibration(t, 40, 500)
	slack := lo.Ternary(runs < 500, 7.0, 0) // for chance, in a few runs
	for _, rooms := range []int{10, 25, 71} {
		for n, g := range guessers {
			var looks, guesses, covered, zero float64
			for seed := range runs {
				r := g.trial(t, probes, rooms, rand.New(rand.NewPCG(uint64(seed), uint64(100*rooms+n))))
				m, share := r.Metrics[score.Sight], func(is bool) float64 { return lo.Ternary(is, 100/float64(runs), 0) }
				looks, guesses = looks+share(r.Verdict == score.Looks), guesses+share(r.Verdict == score.Guesses)
				covered, zero = covered+share(!(m.Low > 0 || m.High < 0)), zero+share(m.Value == 0)
			}
			t.Logf("%2d rooms, %-15s looks %4.1f%%, guesses %5.1f%%, covers 0 %5.1f%%, exactly 0 %5.1f%%", rooms, g.name, looks, guesses, covered, zero)
			if looks > 5.01+slack || covered < 91.99-slack || g.steady && zero < 99.99 || !g.steady && covered > 98.01+slack {
				t.Errorf("%s in %d rooms is out of bounds", g.name, rooms)
			}
		}
	}
}

func TestSightOfTheOracleWithNoise(t *testing.T) {
	probes, seeds := calibration(t, 100, 100)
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
