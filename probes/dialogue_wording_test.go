package probes

import (
	"context"
	"maps"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// phrasebook replies by the question that ends a prompt.
type phrasebook map[string]string

func (b phrasebook) Complete(_ context.Context, prompts []string) (replies []string, _ error) {
	for _, prompt := range prompts {
		_, question, _ := strings.Cut(prompt, "Question: ")
		replies = append(replies, b[question])
	}
	return replies, nil
}

func TestRewordDialogues(t *testing.T) {
	turns := []struct{ question, answer, want, tag string }{
		{"What color is the sofa?", "red", "What is the color of the sofa?", "llm"},
		{"What is left of it?", "lamp", "What is left of it?", "template"},
		{"What is on the white sofa?", "unanswerable", "What is on top of the white sofa?", "llm"},
		{"Is it round?", "unanswerable", "Is it round?", "template"},
		{"What color is the sofa?", "white", "What is the color of the sofa?", "llm"},
	}
	source, tags := Set{Skipped: map[string]int{"earlier": 2}}, map[string]string{"edit": "recolor"}
	for i, turn := range turns {
		source.Probes = append(source.Probes, record.Probe{Turn: i + 1, Question: turn.question, Answers: []string{turn.answer}, Tags: tags})
	}
	set, err := RewordDialogues(t.Context(), source, phrasebook{
		"What color is the sofa?":    "1. What color is the white sofa?\n2. What is the color of the sofa?",
		"What is left of it?":        "What is left of the sofa?",
		"What is on the white sofa?": "What is on the sofa?\nWhat is on top of the white sofa?",
	}, RewordOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for i, turn := range turns {
		if p := set.Probes[i]; p.Question != turn.want || p.Tags["reworded"] != turn.tag || p.Tags["edit"] != "recolor" {
			t.Errorf("turn %d is %+v", i+1, p)
		}
	}
	const kept = " (the turn keeps its template)"
	if want := map[string]int{"earlier": 2, noReply + kept: 1, "a rewording that loses or adds a pronoun" + kept: 1}; !maps.Equal(set.Skipped, want) {
		t.Errorf("skipped %v", set.Skipped)
	}
	if len(tags) != 1 || source.Probes[0].Question != turns[0].question {
		t.Error("the source was changed")
	}
}
