package score

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

// pairsAcrossRooms returns 30 pairs of existence questions, and answers of which every nth is wrong.
func pairsAcrossRooms(n int) (probes []record.Probe, answers []record.Answer) {
	for i := range 60 {
		side, said := i%2, i%2
		if i%n == 0 {
			said = 1 - side
		}
		p := record.Probe{
			ID: fmt.Sprint(i), Group: fmt.Sprint(i / 2), Kind: record.Exist, Role: []record.Role{record.Original, record.Variant}[side],
			Room: fmt.Sprint(i % 13), Question: "Is there a sink?", Answers: []string{yesNo(side == 0)},
			Tags: map[string]string{record.PairTag: record.ScenePair, record.TypeTag: fmt.Sprint(i / 20)},
		}
		probes, answers = append(probes, p), append(answers, record.Answer{ID: p.ID, Answer: yesNo(said == 0)})
	}
	return probes, answers
}

// Copies of three of our metrics must come out as ours do, intervals and tests included.
func TestCustomMetricsTakeOurPath(t *testing.T) {
	share := func(key string) Descriptor { return Descriptor{Key: "my_" + key, Range: stats.Proportion} }
	o := Options{Metrics: []Custom{
		{Descriptor: share("accuracy"), Judge: func(it Item) []float64 { return []float64{it.Metrics["accuracy"] / 100} }},
		{Descriptor: share("pair_accuracy"), Reduce: func(g []Item) []float64 { return []float64{g[0].Credit * g[1].Credit} }},
		{Descriptor: share("precision"), Value: ratio(0, 1), Judge: func(it Item) []float64 {
			return []float64{oneIf(it.Answer == "yes") * it.Credit, oneIf(it.Answer == "yes")}
		}},
	}}
	probes, worse := pairsAcrossRooms(3)
	_, better := pairsAcrossRooms(7)
	r, err := Score(probes, worse, o)
	if err != nil {
		t.Fatal(err)
	}
	c, err := Compare(probes, []Contender{{"a", [][]record.Answer{worse}}, {"b", [][]record.Answer{better, worse}}}, o)
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"accuracy", "pair_accuracy", "precision"} {
		for _, m := range []Metrics{r.Metrics, r.By[record.TypeTag]["1"], c.Models[1].Metrics} {
			if m[key].N == 0 || m["my_"+key] != m[key] {
				t.Errorf("%s: got %+v, want %+v", key, m["my_"+key], m[key])
			}
		}
		if d := c.Differences[0].Metrics; d["my_"+key] != d[key] {
			t.Errorf("%s: differs by %+v, want %+v", key, d["my_"+key], d[key])
		}
	}
	if d := r.Describe("my_accuracy"); d.Range != stats.Proportion || d.Label != "my_accuracy" {
		t.Errorf("described as %+v", d)
	}
	if r, err = Score(probes, worse[:59], Options{Partial: true, Metrics: o.Metrics}); err != nil || r.Metrics["my_pair_accuracy"].N != 29 {
		t.Errorf("a group that lacks an answer was not left out: %v", err)
	}
}

func TestBadCustomMetrics(t *testing.T) {
	giving := func(key string, x ...float64) Custom {
		return Custom{Descriptor: Descriptor{Key: key}, Judge: func(Item) []float64 { return x }}
	}
	probes, answers := pairsAcrossRooms(3)
	for want, c := range map[string]Custom{
		`"" needs a key`:   giving("", 1),
		`"id" needs a key`: giving("id", 1),
		"Judge or Reduce":  {Descriptor: Descriptor{Key: "x"}},
		"[NaN]":            giving("x", math.NaN()),
		"1 in number":      giving("x", 1, 2),
		"two metrics":      giving("accuracy", 1),
	} {
		if _, err := Score(probes, answers, Options{Metrics: []Custom{c}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryKeyIsDescribed(t *testing.T) {
	probes, answers := pairsAcrossRooms(3)
	r, err := Score(probes, answers, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var keys []string
	for _, tally := range r.run.tallies { // the empty ones too
		for _, m := range tally.measures {
			keys = append(keys, m.key)
		}
	}
	for _, d := range descriptors {
		if keys = append(keys, d.Chance); d.Headline != nil {
			keys = append(keys, d.Headline.Merit, d.Headline.Aside)
		}
	}
	for _, key := range keys {
		if key != "" && indexOf(descriptors, key) < 0 {
			t.Errorf("%s has no descriptor", key)
		}
	}
	if got, want := r.Describe("precision"), yesOrNoScorer.metrics[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
