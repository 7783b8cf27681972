package probes

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/record"
)

// sourceQuestion returns a source question. Its answers are separated by "|".
func sourceQuestion(id, question, answers string) record.Probe {
	return record.Probe{
		ID: id, SceneID: "scene0001_00", Question: question, Objects: []int{3}, ObjectNames: []string{"globe"},
		Answers: strings.FieldsFunc(answers, func(r rune) bool { return r == '|' }),
		Tags:    map[string]string{record.TypeTag: TypeOf(question)},
	}
}

func TestSR(t *testing.T) {
	for _, c := range [][4]string{
		{"What is left of the crib?", "easel", "What is left of the crib?", "easel"},
		{"what are behind crib", "", "What is behind the crib?", ""},
		{"What is on the crib?", "bidet|by door|red|nothing", "What is on the crib?", "bidet"},
		{"The globes is next to what?", "easel", "What are the globes next to?", "easel"},
		{"What kind of machines are by a easel?", "dryers", "What kind of machines are by an easel?", "dryers"},
		{"Where is the globe?", "left of crib", "What is to the left of the crib?", "globe"},
		{"Where is the teal globe kept?", "in corner|near crib|under 2 easels", "What is under the two easels?", "teal globe|globe"},
		{"Where does the other vase sit?", "between crib and tv", "What is between the crib and the TV?", "vase"},
		{"Where is the clock?", "on wall above crib", "What is on the wall above the crib?", "clock"},
		{"Where is the clock?", "right of crib on wall", "What is to the right of the crib?", "clock"},
		{"Where is the scarf?", "on piano hanging over stool", "What is on the piano?", "scarf"},
		{"Where is the vase?", "on piano with open lid", "What is on the piano with an open lid?", "vase"},
		{"On which side of the crib is the globe?", "right", "What is on the right side of the crib?", "globe"},
	} {
		set := SR([]record.Probe{sourceQuestion("q", c[0], c[1])})
		if len(set.Probes) != 1 {
			t.Errorf("%q: skipped: %v", c[0], set.Skipped)
			continue
		}
		p := set.Probes[0]
		if p.Question != c[2] || strings.Join(p.Answers, "|") != c[3] {
			t.Errorf("%q: got %q %q, want %q %q", c[0], p.Question, p.Answers, c[2], c[3])
		}
		if p.Kind != record.SR || p.SourceID != "q" || p.Tags[record.TypeTag] != TypeOf(c[2]) {
			t.Errorf("%q: got %+v", c[0], p)
		}
	}
}

func TestSRSkips(t *testing.T) {
	for _, c := range []struct {
		question, answers string
		reason            error
	}{
		{"What color is the crib by the door?", "red", errNotSpatial},
		{"Which vase is on the piano?", "red", errNotSpatial},
		{"What is behind the crbi?", "globe", question.ErrWording},
		{"The vase is by the crib near what?", "globe", question.ErrWording},
		{"Where is the globe?", "", errNoAnswer},
		{"Where is the globe?", "against wall|middle of room|between crib", errNoAnchor},
		{"Where is the red vase?", "behind blue vases", errGiveaway},
		{"What is behind the red vase?", "blue vase", errGiveaway},
		{"What is behind the crib?", "by door", errNotObject},
	} {
		set := SR([]record.Probe{sourceQuestion("q", c.question, c.answers)})
		if len(set.Probes) != 0 || set.Skipped[c.reason.Error()] != 1 {
			t.Errorf("%q: got %+v, want %q", c.question, set, c.reason)
		}
	}
}

func TestSRMergesWithinAScene(t *testing.T) {
	questions := []record.Probe{
		sourceQuestion("a", "Where is the globe?", "on piano"),
		sourceQuestion("b", "What is on the piano?", "vase"),
		sourceQuestion("c", "What is on the piano?", "clock"),
	}
	questions[2].SceneID = "scene0002_00"
	set := SR(questions)
	if len(set.Probes) != 2 || !slices.Equal(set.Probes[0].Answers, []string{"globe", "vase"}) ||
		set.Skipped[errDuplicate.Error()] != 1 {
		t.Errorf("got %+v", set)
	}
}

func TestSRLeavesTheSourcesOptionsOut(t *testing.T) {
	source := sourceQuestion("q", "Where is the globe?", "left of crib")
	source.Choices, source.Order = []string{"left of crib", "under easel"}, []int{0, 1}
	got := slices.Concat(SR([]record.Probe{source}).Probes, Opposite([]record.Probe{source}).Probes)
	if len(got) != 3 || slices.ContainsFunc(got, func(p record.Probe) bool { return p.Choices != nil || p.Order != nil }) {
		t.Errorf("got %+v", got)
	}
}

func TestSRTakesOnlyTheOriginalsOfAProbeFile(t *testing.T) {
	pair := Opposite([]record.Probe{sourceQuestion("q", "What is left of the crib?", "easel")}).Probes
	if set := SR(WithRepeats(pair)); len(set.Probes) != 1 || len(set.Skipped) > 0 {
		t.Errorf("got %+v", set)
	}
}
