package reword

import (
	"errors"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestAdmitTurn(t *testing.T) {
	for _, c := range []struct {
		question, rewording, answer string
		want                        error
	}{
		{"Is there a white chair?", "Can you see a white chair in this room?", "no", nil},
		{"What color is the chair near the desk?", "What is the colour of the chair that is next to the desk?", "red", nil},
		{"What color is it?", "What is its color?", "red", nil},
		{"Is it left of the bed?", "Is it located to the left of the bed?", "yes", nil},
		{"What is the object on the desk?", "Which item is on top of the desk?", "lamp", nil},
		{"Consider the desk. Is there a lamp on it?", "Look at the desk. Do you see a lamp on it?", "no", nil},
		{"Consider the desk. Is there a lamp on it?", "Look at a desk. Do you see a lamp on it?", "no", ErrGrounding},
		{"Is it near or far from the bed?", "Is it far from the bed?", "near", ErrDirection},
		{"What color is it?", "What color is it?", "red", ErrRepeat},
		{"What color is it?", "Sure! What is its color?", "red", ErrNoQuestion},
		{"What color is it?", "What is its color? Red", "red", ErrNoQuestion},
		{"What color is it?", "What color is it, red?", "red", ErrGivesAway},
		{"What is on the desk?", "What lamp is on the desk?", "lamp", ErrGivesAway},
		{"What color is it?", "What color is the chair?", "red", ErrPronoun},
		{"Is the bed that color too?", "Is the bed a color too?", "no", ErrPronoun},
		{"Is it red?", "Is it not red?", "no", ErrNegation},
		{"Is it left of the bed?", "Is it right of the bed?", "no", ErrDirection},
		{"What shape is the white desk?", "What shape is the desk?", "unanswerable", ErrNoun},
		{"What color is the desk?", "Does the desk have a color?", "red", ErrAsked},
		{"Is it red?", "Is it blue?", "no", ErrGrounding},
		{"What is left of it?", "What is it left of?", "bed", ErrGrounding},
		{"What is on it?", "What is in it?", "cup", ErrGrounding},
		{"Is the white chair near the desk?", "Is there a white chair near the desk?", "unanswerable", ErrGrounding},
		{"Is the man wearing a hat?", "Is the man holding a hat?", "yes", ErrGrounding},
	} {
		text, err := AdmitTurn(scene.DefaultLexicon(), c.question, c.rewording, []string{c.answer})
		if !errors.Is(err, c.want) || err == nil && text != c.rewording {
			t.Errorf("%q as %q gave %q, %v; want %v", c.question, c.rewording, text, err, c.want)
		}
	}
}
