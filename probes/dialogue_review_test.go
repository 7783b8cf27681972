package probes_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

var (
	saysSameRelation = regexp.MustCompile(`same (relation|position)`)
	namesRelation    = regexp.MustCompile(` ` + spokenRelation + ` `)
)

// checkSameRelation reads a dialogue's words and answers. "The same relation" needs a turn before it
// that shows one to hold, and has an answer, since it names two things that are there.
func checkSameRelation(turns []record.Probe) error {
	for i, p := range turns {
		if !saysSameRelation.MatchString(p.Question) {
			continue
		}
		if p.Answers[0] == record.Unanswerable {
			return fmt.Errorf("%s: %q is called unanswerable", p.ID, p.Question)
		}
		last := turns[max(i-1, 0)]
		asked := last.Question[strings.LastIndex(last.Question, ".")+1:]
		if i == 0 || !namesRelation.MatchString(asked) || last.Answers[0] == "no" || last.Answers[0] == record.Unanswerable {
			return fmt.Errorf("%s: %q follows %q, which has %q", p.ID, p.Question, last.Question, last.Answers)
		}
	}
	return nil
}

// checkDrumbeat limits the dialogues that ask what nearly any objects allow: "next to or far from"
// to one in 15, and "closer to" to one in 3.
func checkDrumbeat(dialogues [][]record.Probe) error {
	for words, every := range map[string]int{"far from": 15, "closer to": 3} {
		n := 0
		for _, turns := range dialogues {
			if slices.ContainsFunc(turns, func(p record.Probe) bool { return strings.Contains(p.Question, words) }) {
				n++
			}
		}
		if n > len(dialogues)/every+1 {
			return fmt.Errorf("%d of %d dialogues ask %q", n, len(dialogues), words)
		}
	}
	return nil
}

func TestDialogueReviewCatchesEachFault(t *testing.T) {
	said := func(question, answer string) record.Probe {
		return record.Probe{Question: question, Answers: []string{answer}}
	}
	const lamp, same = "Find the bed. Is there a lamp next to it?", "Does the same relation hold between the desk and the door?"
	for _, c := range []struct {
		last   record.Probe
		answer string
		faulty bool
	}{
		{said(lamp, "yes"), "no", false},
		{said("Which object is on the desk?", "lamp"), "yes", false},
		{said(lamp, "no"), "yes", true},
		{said(lamp, record.Unanswerable), "yes", true},
		{said(lamp, "yes"), record.Unanswerable, true},
		{said("Find the lamp next to the bed. What color is it?", "red"), "yes", true},
	} {
		if err := checkSameRelation([]record.Probe{c.last, said(same, c.answer)}); (err != nil) != c.faulty {
			t.Errorf("%q after %q with %q: got %v", c.answer, c.last.Question, c.last.Answers, err)
		}
	}
	if checkDrumbeat(slices.Repeat([][]record.Probe{{said("Is it next to or far from the bed?", "next to")}}, 3)) == nil {
		t.Error("a drumbeat passes")
	}
}
