package score

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/record"
)

var calibrationSet = flag.String("calibrate", "", "measure sight's intervals on this probe `FILE`, which needs over 71 rooms")

// CalibrationProbes returns the probes to measure sight on: generated ones, unless a file is named.
func CalibrationProbes(t *testing.T) (probes []record.Probe) {
	t.Helper()
	if *calibrationSet != "" {
		probes, err := record.ReadProbes(*calibrationSet)
		if err != nil {
			t.Fatal(err)
		}
		return probes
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
	return probes
}

// A guesser picks a reply, by its number, from the truths that the prompt has in rooms outside the test.
// Its mood, from 0 to 1, lasts throughout a room.
type guesser struct {
	name   string
	steady bool // it gives one prompt one answer
	guess  func(rng *rand.Rand, seen []int, mood float64) int
}

var guessers = []guesser{
	{"constant", true, func(*rand.Rand, []int, float64) int { return 0 }},
	{"learned prior", true, func(_ *rand.Rand, seen []int, _ float64) int {
		return slices.MaxFunc(slices.Compact(slices.Clone(seen)), func(a, b int) int { return lo.Count(seen, a) - lo.Count(seen, b) })
	}},
	{"random", false, func(rng *rand.Rand, seen []int, _ float64) int {
		distinct := slices.Compact(slices.Clone(seen))
		return distinct[rng.IntN(len(distinct))]
	}},
	{"sampling", false, func(rng *rand.Rand, seen []int, _ float64) int { return seen[rng.IntN(len(seen))] }},
	{"one mood a room", false, func(_ *rand.Rand, seen []int, mood float64) int { return seen[int(mood*float64(len(seen)))] }},
}

// trial returns the guesser's sight in the rooms that have a mood. The prompts' replies are read and judged already.
func (g guesser) trial(prompts []*prompt, moods map[int]float64, rng *rand.Rand) Metric {
	var meetings []meeting
	for _, p := range prompts {
		m := meeting{prompt: p}
		var seen []int
		for i := range p.showings {
			if _, tested := moods[p.showings[i].place]; tested {
				m.members = append(m.members, &p.showings[i])
			} else {
				seen = append(seen, p.showings[i].ideal)
			}
		}
		if slices.Sort(seen); len(seen) == 0 {
			seen = lo.Range(len(p.credit))
		}
		for _, s := range m.members {
			s.said = g.guess(rng, seen, moods[s.place])
		}
		meetings = append(meetings, m)
	}
	return sightMetric(estimateGain(Sight, weighted{meetings, 1}))
}

// outcomes counts how some runs ended.
type outcomes struct{ runs, looks, guesses, intervals, covered, zero float64 }

func (o *outcomes) add(sight Metric) {
	verdict, _ := decide(sight, nil, "")
	o.runs++
	o.looks += oneIf(verdict == Looks)
	o.guesses += oneIf(verdict == Guesses)
	o.intervals += oneIf(sight.Tested)
	o.covered += oneIf(sight.Low <= 0 && 0 <= sight.High)
	o.zero += oneIf(sight.Tested && sight.Value == 0)
}

func (o *outcomes) check(t *testing.T, name string, steady bool) {
	t.Helper()
	looks, covered := 100*o.looks/o.runs, 100*o.covered/o.intervals
	t.Logf("%-26s looks %4.1f%%, guesses %5.1f%%, covers 0 in %5.1f%% of %v", name, looks, 100*o.guesses/o.runs, covered, o.intervals)
	if looks > 5 || steady && o.zero < o.intervals || !steady && !(covered >= 92 && covered <= 98) {
		t.Errorf("%s is out of bounds: %+v", name, *o)
	}
}

// Without a file there are too few runs to judge each guesser that draws its answers, and they are pooled.
func TestNoGuesserEarnsSight(t *testing.T) {
	probes, runs := CalibrationProbes(t), lo.Ternary(*calibrationSet == "", 100, 500)
	prompts, places := mustScore(t, probes, replies(probes, truthOf), Options{}).run.prompts, 0
	for _, p := range prompts {
		places = max(places, p.showings[len(p.showings)-1].place+1)
	}
	var pooled outcomes
	for _, rooms := range []int{10, 25, 71} {
		for n, g := range guessers {
			var own outcomes
			for seed := range runs {
				rng, moods := rand.New(rand.NewPCG(uint64(seed), uint64(100*rooms+n))), map[int]float64{}
				for _, place := range rng.Perm(places)[:rooms] {
					moods[place] = rng.Float64()
				}
				sight := g.trial(prompts, moods, rng)
				if own.add(sight); !g.steady {
					pooled.add(sight)
				}
			}
			if g.steady || *calibrationSet != "" {
				own.check(t, fmt.Sprintf("%s, %d rooms", g.name, rooms), g.steady)
			}
		}
	}
	pooled.check(t, "all that draw", false)
}
