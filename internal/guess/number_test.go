package guess

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
)

func measure(room int, question string, value float64) record.Probe {
	p := ask(scanID(room, 0), question, fmt.Sprint(value))
	p.Form = record.NumberForm
	return p
}

func TestNumbersBackOffFromFillersToTheTemplate(t *testing.T) {
	var probes []record.Probe
	for i := range 30 {
		probes = append(probes, measure(i, "How tall is the door?", 2.5), measure(i, "How tall is the crane?", 25),
			measure(i, fmt.Sprintf("How tall is the thing%d?", i), 2.5), measure(i, "How heavy is the door?", 40))
	}
	guesses := Learner(probes)
	for i := range probes {
		if guesses[i] != probes[i].Answers[0] {
			t.Fatalf("%s got %s", probes[i].Question, guesses[i])
		}
	}
}

func TestANumberIsNotTheCommonestButTheBestExpected(t *testing.T) {
	var probes []record.Probe
	for i := range 40 {
		value := 100 + float64(i)/10
		if i%4 == 0 {
			value = 7
		}
		probes = append(probes, measure(i, "How wide is it?", value))
	}
	for i, g := range Rated(probes) {
		if credit, rare := Credit(&probes[i], g.Text), i%4 == 0; (credit == 0) != rare || (g.Ease < 0.5) != rare {
			t.Errorf("%v got %+v", probes[i].Answers, g)
		}
	}
}

func TestANumberOwesNothingToItsRoom(t *testing.T) {
	probes := []record.Probe{measure(0, "How wide is it?", 1000), measure(1, "How wide is it?", 0)}
	if got := Learner(probes); !slices.Equal(got, []string{"0", "1000"}) {
		t.Errorf("got %q", got)
	}
	if got := Rated(probes[:1])[0]; got.Text == "1000" || got.Text == "" || got.Ease != 0 {
		t.Errorf("alone: %+v", got)
	}
}

func TestOptionsGiveThemselvesAway(t *testing.T) {
	draw := seeded.Rand(1, "options")
	pose := func(room int, options []string, right string) record.Probe {
		p := ask(scanID(room, 0), "Which is it?", right)
		p.Choices = options
		return p
	}
	sets := map[string][]record.Probe{}
	for i := range 2 * roomCount {
		unseen := []string{fmt.Sprint("p", i), fmt.Sprint("q", i), fmt.Sprint("r", i)}
		sets["nothing"] = append(sets["nothing"], pose(i, unseen, unseen[draw.IntN(3)]))
		sets["position"] = append(sets["position"], pose(i, unseen, unseen[2]))

		things := strings.Split("abcdefghijklmnop", "")
		draw.Shuffle(len(things), func(i, j int) { things[i], things[j] = things[j], things[i] })
		sorted := slices.Sorted(slices.Values(things[:4]))
		right := "x" + strings.Join(sorted, ", x")
		slices.Reverse(sorted)
		lists := []string{right, "x" + strings.Join(sorted, ", x")}
		draw.Shuffle(2, func(i, j int) { lists[i], lists[j] = lists[j], lists[i] })
		// The rule is the reverse of the alphabet, which breaks ties.
		sets["order"] = append(sets["order"], pose(i, lists, slices.Max(lists)))
	}
	for name, want := range map[string][2]float64{"nothing": {0, 42}, "position": {100, 100}, "order": {98, 100}} {
		if got := percentRight(sets[name], Learner(sets[name])); got < want[0] || got > want[1] {
			t.Errorf("%s: %v%%", name, got)
		}
	}
}

func TestSteadyGivesARarePromptOneAnswer(t *testing.T) {
	var probes []record.Probe
	for i := range roomCount {
		probes = append(probes, ask(scanID(i, 0), fmt.Sprintf("What is on table%d?", i/3), fmt.Sprint("thing", i/3+1-i%3/2)))
	}
	for i := range roomCount { // on which the learner beats any constant
		probes = append(probes, ask(scanID(i, 0), "Who is it?", "me"), ask(scanID(i, 0), "Where is it?", "here"))
	}
	differs := func(guesses []string) bool {
		for i := range roomCount {
			if guesses[i] != guesses[i/3*3] {
				return true
			}
		}
		return false
	}
	if differs(Steady(probes, nil)) || !differs(Blind(probes, nil)) {
		t.Error("want one answer to a prompt from Steady, and several from Blind")
	}
}
