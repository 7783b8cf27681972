package score

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// pairsOf builds a random-scene group for each pair of replies. The original's truth is "left".
func pairsOf(replies ...[2]string) (probes []record.Probe, answers []record.Answer) {
	for i, pair := range replies {
		for side, role := range []record.Role{record.Original, record.Variant} {
			p := record.Probe{
				ID: fmt.Sprint(i, role), Group: fmt.Sprint(i), Kind: record.RandomScene, Role: role,
				SceneID: fmt.Sprintf("scene%04d_00", i+side), Question: "Where?", Tags: map[string]string{"type": fmt.Sprint("t", i%2)},
			}
			if role == record.Original {
				p.Answers = []string{"left"}
			}
			probes, answers = append(probes, p), append(answers, record.Answer{ID: p.ID, Answer: pair[side]})
		}
	}
	return probes, answers
}

func mustScore(t *testing.T, probes []record.Probe, answers []record.Answer, o Options) *Result {
	t.Helper()
	r, err := Score(probes, answers, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantValues(t *testing.T, got Metrics, want map[string]float64) {
	t.Helper()
	for key, value := range want {
		if m, ok := got[key]; !ok || math.IsNaN(m.Value) != math.IsNaN(value) || math.Abs(m.Value-value) > 0.005 {
			t.Errorf("%s is %+v, want %v", key, m, value)
		}
	}
}

func wantWarning(t *testing.T, r *Result, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(r.Warnings, "\n"), part) {
		t.Errorf("no warning with %q in %q", part, r.Warnings)
	}
}

func TestHallucinationRateIsAsPublished(t *testing.T) {
	for pair, want := range map[[2]string]float64{
		{"On the left", "On the right"}: 100, // ROUGE-L 0.667
		{"couch", "sofa"}:               0,
		{"Brown.", "brown"}:             100,
		{"", ""}:                        100,
		{"brown", "dark brown"}:         0,   // 0.629, with the original as candidate
		{"dark brown", "brown"}:         100, // 0.709
	} {
		probes, answers := pairsOf(pair)
		r := mustScore(t, probes, answers, Options{})
		if got := r.Metrics["hr_random"].Value; got != want {
			t.Errorf("%q: got %v", pair, got)
		}
		if pair[0] == "" {
			wantWarning(t, r, "both answers empty")
		}
	}
}

func TestBreakdownAndRepeat(t *testing.T) {
	probes, answers := pairsOf([2]string{"The left.", "the left"}, [2]string{"right", "up"})
	for _, i := range []int{0, 2} {
		again := probes[i]
		again.ID, again.Role = again.ID+"again", record.Repeat
		probes, answers = append(probes, again), append(answers, record.Answer{ID: again.ID, Answer: "right"})
	}
	r := mustScore(t, probes, answers, Options{})
	wantValues(t, r.Metrics, map[string]float64{"em": 50, "hr_random": 50, "repeat_agreement": 50})
	wantValues(t, r.By["type"]["t0"], map[string]float64{"em": 100, "hr_random": 100, "repeat_agreement": 0})
	if em, hr := r.Metrics["em"], r.Metrics["hr_random"]; em.N != 2 || em.Rooms != 2 || hr.Rooms != 3 {
		t.Errorf("em %+v, hr_random %+v", em, hr)
	}
	wantWarning(t, r, "only 2 rooms")
}

func TestMissingRepeatsPointToTheRepeatFile(t *testing.T) {
	probes := []record.Probe{
		{ID: "a", Group: "g", Role: record.Original, Question: "What is on the desk?"},
		{ID: "b", Group: "g", Role: record.Repeat, Question: "What is on the desk?"},
	}
	for answered, want := range map[string]bool{"a": true, "b": false} {
		_, err := Score(probes, []record.Answer{{ID: answered, Answer: "lamp"}}, Options{})
		if err == nil || strings.Contains(err.Error(), "NAME.repeat.json") != want {
			t.Errorf("with only %s answered: %v", answered, err)
		}
	}
}

func TestEveryAnswerIsAccountedFor(t *testing.T) {
	probes, _ := pairsOf([2]string{}, [2]string{}, [2]string{})
	answers := []record.Answer{
		{ID: "0original", Error: "busy"}, {ID: "0original", Answer: "left"}, {ID: "0original", Answer: "right"},
		{ID: "0variant", Answer: " "}, {ID: "1original", Error: "busy"}, {ID: "stranger", Answer: "left"},
	}
	o := Options{Malformed: []error{errors.New("a.jsonl:7: torn")}}
	_, err := Score(probes, answers, o)
	if e, ok := errors.AsType[*IncompleteError](err); !ok || !strings.Contains(e.Error(), "3 missing, 1 failed, 1 malformed") {
		t.Fatalf("got %v", err)
	}
	o.Partial = true
	r := mustScore(t, probes, answers, o)
	want := Counts{Expected: 6, Answered: 2, Missing: 3, Error: 1, Duplicate: 1, Unknown: 1, Malformed: 1, Empty: 1}
	if r.Counts != want || !strings.Contains(r.Signature, "partial:2/6") {
		t.Errorf("counts %+v, signature %s", r.Counts, r.Signature)
	}
	wantValues(t, r.Metrics, map[string]float64{"em": 100})
	wantWarning(t, r, "the sets differ")
}

func TestAnswersOfAnotherRunAreRefused(t *testing.T) {
	probes, answers := pairsOf([2]string{"a", "b"})
	answers[0].Model, answers[1].Model = "one", "two"
	if _, err := Score(probes, answers, Options{}); err == nil || !strings.Contains(err.Error(), "several models") {
		t.Errorf("two models: %v", err)
	}
	answers[1].Model, answers[1].ProbesHash = "one", "0123"
	if _, err := Score(probes, answers, Options{}); err == nil || !strings.Contains(err.Error(), "the sets differ") {
		t.Errorf("another seed's probes: %v", err)
	}
}

func TestQuestionsWithoutAnswers(t *testing.T) {
	probes, answers := pairsOf([2]string{"a", "a"})
	probes[0].Answers = nil
	r := mustScore(t, probes, answers, Options{})
	if !reflect.DeepEqual(r.Metrics.Keys(), []string{"hr_random"}) {
		t.Errorf("metrics %v", r.Metrics.Keys())
	}
	wantWarning(t, r, "no reference answers")
}

func TestVersion1Opens(t *testing.T) {
	data, err := os.ReadFile("../testdata/v1/result.json")
	if err != nil {
		t.Fatal(err)
	}
	var r Result
	if err := json.Unmarshal(data, &r); err != nil {
		t.Fatal(err)
	}
	if again, _ := json.Marshal(r); string(again) != strings.TrimSpace(string(data)) {
		t.Errorf("came back as\n%s", again)
	}
}

func TestEmptyRepliesToClosedQuestionsAreNotAlike(t *testing.T) {
	probes, answers := pairsOf([2]string{"", ""})
	probes[0].Answers = []string{"yes"}
	r := mustScore(t, probes, answers, Options{})
	wantValues(t, r.Metrics, map[string]float64{"hr_random": 0})
	if warnings := strings.Join(r.Warnings, "\n"); strings.Contains(warnings, "count as the same") {
		t.Errorf("the warnings contradict the rate: %s", warnings)
	}
}

// FuzzScore checks that no text takes a metric out of its range or its interval, under any protocol.
func FuzzScore(f *testing.F) {
	f.Add("The 2 o' clock TV.", "<think>a</think> two, B", "twenty-one chairs", "0/2", uint8(5))
	f.Add("Yes, it is.", "", "no", "1/x", uint8(7))
	f.Add("<pad> There is no lamp\n</s>", "A. left", "unanswerable", "", uint8(16))
	f.Fuzz(func(t *testing.T, a, b, truth, shard string, pick uint8) {
		kinds, protocols := []record.Kind{record.RandomScene, record.Rephrase, record.Dialogue}, Protocols()
		probes, answers := pairsOf([2]string{a, b}, [2]string{b, truth}, [2]string{truth, a}, [2]string{a, a})
		for i := range probes {
			probes[i].Kind, probes[i].Answers = kinds[int(pick)/len(protocols)%len(kinds)], []string{[]string{truth, b}[i%2]}
			answers[i].Shard = shard
		}
		o := Options{Protocol: protocols[int(pick)%len(protocols)]}
		for key, m := range mustScore(t, probes, answers, o).Metrics {
			if slices.Contains(sightKeys, key) { // these may be negative
				continue
			}
			if m.Value < 0 || m.Value > 100+1e-9 && key != "cider" || m.Low > m.Value || m.High < m.Value {
				t.Errorf("%s is %+v", key, m)
			}
		}
		if _, err := Score(probes, answers[1:], o); !errors.As(err, new(*IncompleteError)) {
			t.Errorf("with an answer missing, the error is %v", err)
		}
	})
}
