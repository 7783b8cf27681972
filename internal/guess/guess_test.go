package guess

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

const roomCount = 200

func room(id, roomType string, labels ...string) scene.Scene {
	return scene.Scene{ID: id, Type: roomType, Objects: lists.Map(labels, func(l string) scene.Object { return scene.Object{Label: l} })}
}

func scanID(room, scan int) string { return fmt.Sprintf("scene%04d_%02d", room, scan) }

func ask(sceneID, question string, answers ...string) record.Probe {
	return record.Probe{ID: sceneID + question, Group: sceneID + question, SceneID: sceneID, Question: question, Answers: answers}
}

func exists(s *scene.Scene, class string) record.Probe {
	p := ask(s.ID, "Is there a "+class+" in the room?", "no")
	if slices.ContainsFunc(s.Objects, func(o scene.Object) bool { return o.Label == class }) {
		p.Answers[0] = "yes"
	}
	return p
}

// house has bathrooms with a toilet and a sink, and bedrooms with a bed. A piano is in half of each, by a toss.
func house(typed bool) *scene.Dataset {
	d, toss := &scene.Dataset{}, seeded.Rand(1, "pianos")
	for i := range roomCount {
		s := room(scanID(i, 0), "Bathroom", "door", "toilet", "sink")
		if i%2 == 1 {
			s = room(scanID(i, 0), "Bedroom", "door", "bed", "pillow")
		}
		if toss.IntN(2) == 0 {
			s.Objects = append(s.Objects, scene.Object{Label: "piano"})
		}
		if !typed {
			s.Type = ""
		}
		d.Scenes = append(d.Scenes, s)
	}
	return d
}

func askAll(d *scene.Dataset, class string) []record.Probe {
	return lists.Map(d.Scenes, func(s scene.Scene) record.Probe { return exists(&s, class) })
}

func percentRight(probes []record.Probe, guesses []string) float64 {
	right := 0
	for i := range probes {
		if Right(&probes[i], guesses[i]) {
			right++
		}
	}
	return 100 * float64(right) / float64(len(probes))
}

func TestContextKnowsTheRoomButNotTheThing(t *testing.T) {
	for _, typed := range []bool{true, false} {
		d := house(typed)
		sinks, pianos := askAll(d, "sink"), askAll(d, "piano")
		if got := percentRight(sinks, Context(sinks, nil, d, nil)); got != 100 {
			t.Errorf("typed %v: %v%% on sinks, which the room gives away", typed, got)
		}
		if got := percentRight(pianos, Context(pianos, nil, d, nil)); got > 62 {
			t.Errorf("typed %v: %v%% on pianos, which nothing gives away", typed, got)
		}
	}
}

func TestContextLearnsOpenAnswers(t *testing.T) {
	d := house(true)
	var probes []record.Probe
	for i := range roomCount {
		probes = append(probes, ask(scanID(i, 0), "What color is the door?", []string{"white", "brown"}[i%2]))
	}
	for _, train := range [][]record.Probe{nil, probes[20:]} {
		if got := percentRight(probes, Context(probes, train, d, nil)); got != 100 {
			t.Errorf("%v%% with %d training probes", got, len(train))
		}
	}
}

func TestEditedPairsGetOneGuess(t *testing.T) {
	source, edited := house(true), house(true)
	var probes []record.Probe
	for i := 0; i < roomCount; i += 2 {
		// What the "yes" side has lost would tell it from the other.
		for _, s := range []scene.Scene{room(scanID(i, 50), "Bathroom", "door", "toilet"), room(scanID(i, 51), "Bathroom", "door", "sink")} {
			p := exists(&s, "sink")
			p.Group = fmt.Sprint(i)
			edited.Scenes, probes = append(edited.Scenes, s), append(probes, p)
		}
	}
	edited.Sort()
	for _, d := range []*scene.Dataset{source, edited} {
		guesses := Context(probes, nil, d, nil)
		for i := 0; i < len(probes); i += 2 {
			if guesses[i] != guesses[i+1] {
				t.Fatalf("with %d scenes, the sides of pair %s got %q and %q", len(d.Scenes), probes[i].Group, guesses[i], guesses[i+1])
			}
		}
	}
}

func TestBalanceIsNeitherBeatenNorLostTo(t *testing.T) {
	var probes []record.Probe
	for i := range roomCount {
		probes = append(probes, ask(scanID(i, 0), fmt.Sprintf("Is there a thing%d?", i/4), []string{"yes", "no"}[i%2]))
	}
	if got := percentRight(probes, Blind(probes, nil)); got != 50 {
		t.Errorf("blind: %v%%", got)
	}
	if got := percentRight(probes, Learner(probes)); got > 55 {
		t.Errorf("the learner read the truth from what was held out: %v%%", got)
	}
}

func TestSidesOfAPairTeachEachOtherNothing(t *testing.T) {
	var probes []record.Probe
	for i := range roomCount {
		p := ask(scanID(i, 0), fmt.Sprintf("What is on table%d?", i/2), fmt.Sprint("thing", i%7))
		p.Group = p.Question
		probes = append(probes, p)
	}
	guesses := Learner(probes)
	for i := 0; i < len(probes); i += 2 {
		if guesses[i] != guesses[i+1] {
			t.Fatalf("%s got %q and %q", probes[i].Question, guesses[i], guesses[i+1])
		}
	}
}

func TestTrainingOnTheRoomItselfTeachesNothing(t *testing.T) {
	var probes, rescans []record.Probe
	for i := range 20 {
		question, answer := fmt.Sprintf("Who sits at desk%d?", i), fmt.Sprint("clerk", i)
		probes, rescans = append(probes, ask(scanID(i, 0), question, answer)), append(rescans, ask(scanID(i, 1), question, answer))
	}
	if got := percentRight(probes, Blind(probes, rescans)); got != 0 {
		t.Errorf("%v%%", got)
	}
}

func TestOptionsAreJudgedByHowOftenTheyAreRight(t *testing.T) {
	var probes []record.Probe
	for i := range roomCount {
		// The rarer answer is right wherever it is offered.
		p := ask(scanID(i, 0), fmt.Sprint("Which", i, "?"), "chair")
		if p.Choices = []string{"chair", "zebra"}; i%4 == 0 {
			p.Choices, p.Answers = []string{"chair", "stool"}, []string{"stool"}
		}
		probes = append(probes, p)
	}
	if got := percentRight(probes, Blind(probes, nil)); got != 100 {
		t.Errorf("%v%%", got)
	}
}

func TestConstantMayBeAPosition(t *testing.T) {
	probes := []record.Probe{ask("a", "Which?", "x"), ask("b", "Which?", "y"), ask("c", "Which?", "z")}
	probes[0].Choices, probes[1].Choices, probes[2].Choices = []string{"p", "x"}, []string{"q", "y"}, []string{"z", "r"}
	if name, guesses := Constant(probes); name != "option 2" || !slices.Equal(guesses, []string{"x", "y", "r"}) {
		t.Errorf("got %q, %q", name, guesses)
	}
}

func TestNothingToLearnFrom(t *testing.T) {
	probes := []record.Probe{ask("a", "What color is the door?"), ask("b", "Is there a sink?"), ask("", "?")}
	for _, guesses := range [][]string{Blind(probes, nil), Context(probes, nil, &scene.Dataset{}, nil), Random(probes, nil, 0)} {
		if len(guesses) != len(probes) || slices.Contains(guesses, "") {
			t.Errorf("got %q", guesses)
		}
	}
}

func TestRandomDrawsFromWhatTheQuestionOffers(t *testing.T) {
	const question = "Which is closer to the bed, the office chair or the desk?"
	train := []record.Probe{ask("a", question, "office chair"), ask("b", question, "desk"), ask("c", question, "bed"), ask("d", question, "chair")}
	var probes []record.Probe
	for i := range 40 {
		probes = append(probes, ask(scanID(i, 0), question))
	}
	guesses := Random(probes, train, 0)
	if drawn := slices.Compact(slices.Sorted(slices.Values(guesses))); !slices.Equal(drawn, []string{"desk", "office chair"}) {
		t.Errorf("drew %q", drawn)
	}
	if !slices.Equal(guesses, Random(probes, train, 0)) || slices.Equal(guesses, Random(probes, train, 1)) {
		t.Error("the draws do not follow the seed")
	}
}
