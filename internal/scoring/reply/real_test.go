package reply

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

// scoreScienceQA returns the number of right replies in a result file, and how often each rule fired.
func scoreScienceQA(t *testing.T, name string) (right int, rules map[string]int) {
	t.Helper()
	open := func(name string) *json.Decoder {
		data, err := os.ReadFile(testenv.Data(t, "scienceqa/"+name))
		if err != nil {
			t.Fatal(err)
		}
		return json.NewDecoder(bytes.NewReader(data))
	}
	var file struct{ Outputs map[string]string }
	if err := open(name).Decode(&file); err != nil {
		t.Fatal(err)
	}
	rules = map[string]int{}
	for problems := open("test.jsonl"); problems.More(); {
		var p struct {
			ID      string
			Choices []string
			Answer  int
		}
		if err := problems.Decode(&p); err != nil {
			t.Fatal(err)
		}
		reply := file.Outputs[p.ID]
		index, rule := Choice(reply, p.Choices)
		rules[rule]++
		if index == p.Answer {
			right++
		}
		if index < 0 && reply != "" {
			t.Logf("%s %s %q: %q", p.ID, rule, p.Choices, reply[:min(len(reply), 80)]+" … "+reply[max(0, len(reply)-120):])
		}
	}
	t.Logf("%d right; rules %v", right, rules)
	return right, rules
}

func TestChoiceOnLLaVA(t *testing.T) {
	if right, _ := scoreScienceQA(t, "llava_13b_answers.json"); right < 3853 || right > 3857 {
		t.Errorf("%d right, want the published 3855, give or take 2", right)
	}
}

func TestChoiceOnGPT3(t *testing.T) {
	if _, rules := scoreScienceQA(t, "gpt3_answers.json"); rules[ruleEmpty] != 243 || rules[ruleUnparsed] != 0 {
		t.Errorf("rules %v, want 243 empty replies and none unparsed", rules)
	}
}
