package score

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

func TestOnlyOneRightAnswerIsRewarded(t *testing.T) {
	ways := []string{"@ or #", "@ #", "@/#", "@, #", "@\n#", "@. #.", "@? #?", "@ and #", "Maybe @, maybe #.", "It could be @ or #"}
	for _, c := range []struct {
		probe        record.Probe
		right, wrong string
		sentence     string
	}{
		{record.Probe{Question: "Is there a bed?", Answers: []string{"no"}}, "no", "yes", "No, there is no bed in the room."},
		{record.Probe{Question: "Is there a bed?", Answers: []string{"yes"}, Form: record.TextForm}, "yes", "no", "Yes, I see a bed and a lamp."},
		{record.Probe{Question: "What is left of the bed?", Answers: []string{"couch"}}, "sofa", "lamp", "A sofa is to the left of the bed."},
		{record.Probe{Question: "What color is the bed?", Answers: []string{"gray"}}, "grey", "blue", "The bed is grey."},
		{record.Probe{Question: "How many beds are there?", Answers: []string{"2"}}, "two", "3", "There are two beds."},
		{record.Probe{Question: "Where is the bed: to my left, to my right or behind me?", Answers: []string{"left"}}, "left", "behind", "To your left."},
		{record.Probe{Question: "How tall is the bed?", Answers: []string{"1.5"}, Form: record.NumberForm, Unit: "m"}, "1.5", "0.4", "It is 150 cm tall."},
		{record.Probe{Question: "Which?", Choices: []string{"a bed", "a desk"}, Answers: []string{"a desk"}}, "B", "A", "B. a desk"},
	} {
		want := map[string]float64{
			c.right: 1, c.sentence: 1, "<think>" + c.wrong + "?</think>The answer is " + c.right + ".": 1,
			c.wrong: 0, "": 0, "I cannot tell.": 0, "<think>" + c.right: 0,
		}
		for _, way := range ways {
			if way == "@ #" && c.right == "sofa" { // two nouns in a row are one name, as "desk lamp" is, and only the last is judged
				want["sofa lamp"] = 0
				continue
			}
			want[strings.NewReplacer("@", c.right, "#", c.wrong).Replace(way)] = 0
			want[strings.NewReplacer("#", c.right, "@", c.wrong).Replace(way)] = 0
		}
		for said, reward := range want {
			if got, err := Rewards([]record.Probe{c.probe}, []string{said}); err != nil || got[0] != reward {
				t.Errorf("%q to %q earns %v (%v), want %v", said, c.probe.Question, got, err, reward)
			}
		}
	}
}

func TestRewardsNeedATruthAndAReplyEach(t *testing.T) {
	untold := []record.Probe{{ID: "q", Question: "What is it?"}}
	if _, err := Rewards(untold, []string{"bed"}); err == nil || !strings.Contains(err.Error(), `"q"`) {
		t.Errorf("no truth: %v", err)
	}
	if _, err := Rewards(slices.Repeat(untold, 2), []string{"bed"}); err == nil || !strings.Contains(err.Error(), "one to each") {
		t.Errorf("too few replies: %v", err)
	}
}
