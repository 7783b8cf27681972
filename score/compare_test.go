package score

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score/text"
)

// contest has 20 rooms of 15 yes-or-no questions. Rooms differ much in difficulty, alike for all models.
type contest struct {
	probes     []record.Probe
	difficulty []float64
	rng        *rand.Rand
}

func newContest(seed uint64) *contest {
	c := &contest{rng: rand.New(rand.NewPCG(seed, 0))}
	for room := range 20 {
		level := c.rng.NormFloat64()
		for i := range 15 {
			id := fmt.Sprint(room, "-", i)
			c.probes = append(c.probes, record.Probe{ID: id, Group: id, Role: record.Original, Room: fmt.Sprint(room), Question: id + "?", Answers: []string{"yes"}})
			c.difficulty = append(c.difficulty, level)
		}
	}
	return c
}

func (c *contest) model(name string, skills ...float64) Contender {
	m := Contender{Name: name}
	for _, skill := range skills {
		var answers []record.Answer
		for i, p := range c.probes {
			answers = append(answers, record.Answer{ID: p.ID, Answer: "no"})
			if skill+0.5*c.rng.NormFloat64() > c.difficulty[i] {
				answers[i].Answer = "yes"
			}
		}
		m.Runs = append(m.Runs, answers)
	}
	return m
}

func (c *contest) compare(t *testing.T, o Options, models ...Contender) (*Comparison, Change) {
	t.Helper()
	result, err := Compare(c.probes, models, o)
	if err != nil {
		t.Fatal(err)
	}
	return result, result.Differences[0].Metrics["accuracy"]
}

func TestEqualModelsDifferOneTimeInTwenty(t *testing.T) {
	significant := 0
	for seed := range uint64(400) {
		c := newContest(seed)
		if _, change := c.compare(t, Options{}, c.model("a", 0), c.model("b", 0)); change.Significant() {
			significant++
		}
	}
	if significant < 8 || significant > 32 {
		t.Errorf("%d of 400 significant, want about 20", significant)
	}
}

func TestPairingSeesWhatOverlappingIntervalsHide(t *testing.T) {
	c := newContest(1)
	result, change := c.compare(t, Options{}, c.model("a", 0), c.model("b", 0.4))
	a, b := result.Models[0].Metrics["accuracy"], result.Models[1].Metrics["accuracy"]
	if !change.Significant() || change.Low <= 0 || a.High < b.Low || math.Abs(change.Value-(b.Value-a.Value)) > 1e-9 {
		t.Errorf("a %+v, b %+v, change %+v", a, b, change)
	}
}

func TestSeedsThatDisagreeWidenTheInterval(t *testing.T) {
	c := newContest(1)
	base := c.model("a", 0)
	_, steady := c.compare(t, Options{}, base, c.model("b", 0.4, 0.4, 0.4))
	result, erratic := c.compare(t, Options{}, base, c.model("b", -0.4, 0.4, 1.2))
	if !steady.Significant() || erratic.Significant() || result.Models[1].Spread["accuracy"] < 10 {
		t.Errorf("steady %+v, erratic %+v, spread %v", steady, erratic, result.Models[1].Spread)
	}
}

func TestCompareNeedsTheSameQuestions(t *testing.T) {
	c := newContest(1)
	a, b := c.model("a", 0), c.model("b", 0)
	a.Runs[0], b.Runs[0] = a.Runs[0][10:], b.Runs[0][:280]
	if _, err := Compare(c.probes, []Contender{a, b}, Options{}); err == nil || !strings.Contains(err.Error(), "10 missing") {
		t.Errorf("got %v", err)
	}
	if result, change := c.compare(t, Options{Partial: true}, a, b); change.N != 270 || result.Models[0].Metrics["accuracy"].N != 270 {
		t.Errorf("partial: %+v", change)
	}
}

func TestASharedWarningNamesEachModelOnce(t *testing.T) {
	probes, answers := pairsOf([2]string{"", "left"})
	one := [][]record.Answer{answers}
	c, err := Compare(probes, []Contender{{Name: "not-ours", Runs: one}, {Name: "ours", Runs: append(one, answers)}}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if want := "not-ours, ours: 1 empty answer, counted as wrong"; c.Warnings[0] != want {
		t.Errorf("got %q, want %q", c.Warnings[0], want)
	}
}

func TestMeteorIsOpenedOnce(t *testing.T) {
	probes := []record.Probe{{ID: "a", Question: "What is on the desk?", Answers: []string{"lamp"}}}
	runs := [][]record.Answer{{{ID: "a", Answer: "lamp"}}}
	opened := 0
	_, err := Compare(probes, []Contender{{"a", runs}, {"b", runs}}, Options{Meteor: func() (*text.Meteor, error) {
		opened++
		return nil, nil
	}})
	if err != nil || opened != 1 {
		t.Errorf("opened %d times: %v", opened, err)
	}
}
