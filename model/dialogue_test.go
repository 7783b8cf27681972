package model

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

// dialogues returns five turns for each name. A turn's id is the name and its number.
func dialogues(names ...string) (turns []record.Probe) {
	for _, name := range names {
		for i, answer := range []string{"no", "red", "unanswerable", "unanswerable", "yes"} {
			id := fmt.Sprint(name, i+1)
			turns = append(turns, record.Probe{ID: id, Group: name, Kind: record.Dialogue, Role: record.Original,
				SceneID: "edited", Turn: i + 1, Question: "Is it " + id + "?", Answers: []string{answer}})
		}
		turns[len(turns)-1].SceneID = "source"
	}
	return turns
}

// listener answers with the request's id, and keeps the requests.
type listener struct {
	failing string
	asked   []string
	byID    map[string]Request
}

func (l *listener) run(t *testing.T, turns []record.Probe, path string, o DialogueOptions) (Summary, error) {
	l.asked, l.byID = nil, map[string]Request{}
	return Run(t.Context(), scripted(func(r *Request) record.Answer {
		l.asked, l.byID[r.ID] = append(l.asked, r.ID), *r
		switch {
		case r.ID == l.failing:
			return record.Answer{Error: "out of memory"}
		case r.Task == WriteQuestions:
			return record.Answer{Answer: "1. Why " + r.ID + "?\n2. Where?\n3. When?"}
		}
		return record.Answer{Answer: r.ID}
	}), turns, path, RunOptions{Batch: 2, Dialogue: o})
}

func (l *listener) history(id string) string {
	var replies []string
	for _, turn := range l.byID[id].History {
		replies = append(replies, turn.Answer)
	}
	return strings.Join(replies, " ")
}

func TestDialogueOptionsShapeTheHistory(t *testing.T) {
	for name, c := range map[string]struct {
		options        DialogueOptions
		asked, history string
	}{
		"scripted":             {DialogueOptions{Order: TurnOrder{1, 2, 3, 4, 5}}, "a1 b1 a2 b2 a3 b3 a4 b4 a5 b5", "b1 b2 b3 b4"},
		"scripted order=34125": {DialogueOptions{Order: TurnOrder{3, 4, 1, 2, 5}}, "a3 b3 a4 b4 a1 b1 a2 b2 a5 b5", "b3 b4 b1 b2"},
		"scripted no-history":  {DialogueOptions{History: NoHistory}, "a1 a2 a3 a4 a5 b1 b2 b3 b4 b5", ""},
	} {
		var l listener
		path := filepath.Join(t.TempDir(), "a.jsonl")
		_, err := l.run(t, dialogues("a", "b"), path, c.options)
		if err != nil || strings.Join(l.asked, " ") != c.asked || l.history("b5") != c.history || l.byID["b5"].SceneID != "source" {
			t.Errorf("%s: %v, asked %v, last %+v", name, err, l.asked, l.byID["b5"])
		}
		for _, r := range l.byID {
			if r.Prompt != r.Question+"\n"+DialogueInstruction {
				t.Errorf("%s: the prompt is %q", r.ID, r.Prompt)
			}
		}
		_, err = l.run(t, dialogues("a", "b"), path, DialogueOptions{Method: QProbing})
		if err == nil || !strings.Contains(err.Error(), fmt.Sprintf(`%q, not "scripted q-probing"`, name)) {
			t.Errorf("%s resumed under other options: %v", name, err)
		}
	}
}

func TestRepeatHasItsOwnHistory(t *testing.T) {
	var l listener
	_, err := l.run(t, probes.WithRepeats(dialogues("a")), filepath.Join(t.TempDir(), "a.jsonl"), DialogueOptions{})
	if err != nil || l.history("a3") != "a1 a2" || l.history("a3/repeat") != "a1/repeat a2/repeat" {
		t.Fatal(err, l.byID)
	}
}

func TestQProbingResumesInMidDialogue(t *testing.T) {
	l, path := listener{failing: "a1/questions"}, filepath.Join(t.TempDir(), "a.jsonl")
	o := DialogueOptions{Order: TurnOrder{3, 4, 1, 2, 5}, Method: QProbing}
	s, err := l.run(t, dialogues("a"), path, o)
	if err != nil || s.Answered != 2 || s.Failed != 3 || fmt.Sprint(l.asked) != "[a3/questions a3 a4/questions a4 a1/questions]" {
		t.Fatal(s, err, l.asked)
	}
	l.failing = ""
	if s, err = l.run(t, dialogues("a"), path, o); err != nil || s.Resumed != 2 || l.history("a5") != "a3 a4 a1 a2" {
		t.Fatal(s, err, l.byID["a5"])
	}
	if r := l.byID["a5/questions"]; r.History != nil || r.SceneID != "source" || r.Prompt != "Is it a5?\n"+writeInstruction {
		t.Errorf("asked for questions with %+v", r)
	}
	r := l.byID["a5"]
	if !strings.HasSuffix(r.Prompt, "Why a5/questions?\nWhere?\nWhen?\n"+DialogueInstruction) || strings.Contains(fmt.Sprint(r.History), "Why") {
		t.Errorf("asked for the answer with %+v", r)
	}
}

func TestRelatedIn(t *testing.T) {
	three := []string{"Is it here?", "Where?", "3 or 4?"}
	for reply, want := range map[string][]string{
		"Sure, here they are:\r\n1. Is it here?\r\n2) Where?\r\n- 3 or 4?\r\n4. More?": three,
		`["Is it here?", "Where?", "3 or 4?"]`:                                         three,
		"**Q1:** Is it here? Yes.\nQ2: Where? Where? 3 or 4?":                          three,
		"the bed": {"the bed"},
		" \n":     nil,
	} {
		if got := relatedIn(reply); !slices.Equal(got, want) {
			t.Errorf("%q gave %q", reply, got)
		}
	}
}

func TestTurnOrder(t *testing.T) {
	for _, text := range []string{"", "34124", "0123", "2345", "abc", "1-2", "123456789:"} {
		if order, err := ParseTurnOrder(text); err == nil {
			t.Errorf("%q gave %v", text, order)
		}
	}
	for text, warns := range map[string]bool{"3,4,1,2,5": false, "5 1 2 3 4": false, "21345": true, "12354": true} {
		order, err := ParseTurnOrder(text)
		if got := (DialogueOptions{Order: order}).warning(); err != nil || (got != "") != warns {
			t.Errorf("%q gave %v, %q", text, err, got)
		}
	}
}

func TestEndpointHasRoomForQuestions(t *testing.T) {
	m := &openAI{OpenAIOptions: OpenAIOptions{MaxTokens: 4}}
	if m.tokenLimit(GiveAnswer) != 4 || m.tokenLimit(WriteQuestions) != questionTokens || new(openAI).tokenLimit(WriteQuestions) != 0 {
		t.Error("a wrong limit")
	}
}
