package reword

import (
	"errors"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestGuard(t *testing.T) {
	const left = "What is to the left of the two sofas?"
	for _, c := range []struct {
		source, rewording string
		want              error
	}{
		{left, "Which object can be found left of the 2 couches?", nil},
		{left, "what is to the left of the two sofas", ErrRepeat},
		{left, "Please answer: what's to the left of the two sofas?", ErrFrame},
		{left, "Say what is to the left of the two sofas, please.", ErrFrame},
		{left, "What is to the right of the two sofas?", ErrDirection},
		{left, "What is to the left of the sofas?", ErrNumber},
		{left, "What isn't to the left of the two sofas?", ErrNegation},
		{left, "What is to the left of the two beds?", ErrNoun},
		{left, "What are the two sofas to the left of?", ErrSwap},
		{"Is the lamp on the piano?", "Is the piano on the lamp?", ErrSwap},
		{"Is the lamp on the piano?", "Is the lamp in the piano?", ErrDirection},
		{"What is right next to the crib?", "What stands beside the crib?", nil},
		{"How many easels are there?", "Are there easels?", ErrAsked},
		{"What is the capital of Peru?", "Name the capital of Chile.", ErrNoun},
		{"Which mood is used?\nRun home.", "What mood is used?\nWalk home.", ErrQuotation},
	} {
		if _, err := NewGuard(scene.DefaultLexicon(), c.source).Admit(c.rewording); !errors.Is(err, c.want) {
			t.Errorf("%q as %q: got %v, want %v", c.source, c.rewording, err, c.want)
		}
	}
}

func TestGuardPutsThePassageBack(t *testing.T) {
	for _, rewording := range []string{"What mood is used?", "What mood is used? Run home.", "What mood is used?\r\nRun home."} {
		got, err := NewGuard(scene.DefaultLexicon(), "Which mood is used?\nRun home.").Admit(rewording)
		if got != "What mood is used?\nRun home." {
			t.Errorf("%q: got %q, %v", rewording, got, err)
		}
	}
}

func TestRules(t *testing.T) {
	for question, want := range map[string]string{
		"What color are the easels by the crib?":        "The easels by the crib are what color?",
		"What does the globe rest on?":                  "The globe rests on what?",
		"How many legs does the easel have?":            "The easel has how many legs?",
		"In what part of the room is the crib located?": "Which part of the room is the crib in?",
		"Where is the globe?":                           "What is the location of the globe?",
		"What is the globe resting on?":                 "The globe is resting on what?",
		"How many easels are by the crib?":              "Count the easels by the crib.",
		"Are there any easels in the room?":             "Does the room contain any easels?",
		"Look at the chart. Which gas is used?":         "Look at the chart. Identify the gas that is used.",
	} {
		if got := Rules(question, Room, seeded.Rand(0)); !slices.Contains(got, want) {
			t.Errorf("%q: no %q in %q", question, want, got)
		}
	}
	for _, question := range []string{"", "?", "What color is the easel painted?", "Élan"} {
		if got := Rules(question, Room, seeded.Rand(0)); len(got) != 0 {
			t.Errorf("%q fits no rule, but gave %q", question, got)
		}
	}
}

// FuzzCues checks that no text which a pattern matches is ruled out by its cues.
func FuzzCues(f *testing.F) {
	for _, text := range []string{
		"where is the lamp", "what is on the desk", "is the door open or closed",
		"which type of tv is next to a couch, under the trash cans or beneath me?", "how many are left of the amount of sofas, and why?",
		"based on this, which of the following traits is farthest or not? where, in what spot?",
	} {
		f.Add(text)
	}
	patterns := []pattern{idioms, newPattern(`(?i)WHICH|x*`)}
	for _, s := range slices.Concat(synonyms[General], synonyms[Room]) {
		patterns = append(patterns, s.pattern)
	}
	for _, r := range rules {
		patterns = append(patterns, r.pattern)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range patterns {
			if p.matches(text) != p.regexp().MatchString(text) {
				t.Errorf("%s matches, but has the cues %q", p.regexp(), p.cues())
			}
		}
	})
}
