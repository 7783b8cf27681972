package reply

import "testing"

func TestYesNoSeesTheQuestion(t *testing.T) {
	for reply, want := range map[string]string{
		"I see no lamp, but there is a desk.": "no", "There is a lamp that is not on.": "yes", "There is a desk and no lamp.": "no",
		"There is a desk.": "", "The chair is not red.": "",
	} {
		if got, rule := YesNoTo("Is there a lamp?", reply, nil); got != want {
			t.Errorf("%q = %q, %s; want %q", reply, got, rule, want)
		}
	}
}

func TestYesNo(t *testing.T) {
	for _, tc := range []struct {
		want, rule string
		replies    []string
	}{
		{"yes", ruleVerdict, []string{
			"yes", "Yes.", "YES!", "**Yes**", "True", "Yep", "Yes, a death notice", "Yes there is", "No doubt, yes", "Yes, but it is not on.",
			"Yes or no? Yes.", "Is there a lamp? Yes", "It has a shade and a bulb, so yes.", "That is true.", "<think>no</think>Yes", "Yes, there is no door.",
			"USER: Say yes or no. ASSISTANT: Yes</s>", "Yes - by the bed", "yes yes yes", "I think yes",
		}},
		{"no", ruleVerdict, []string{
			"no", "No.", "False", "Nope!", "No, there is a desk.", "No there isn't", "(yes/no): no", "I looked everywhere.\n\n**No**", "That's not true.",
			"No, I am not sure where it went.", "<answer>no</answer>", "No—only a desk.", "No\nLet me know if you need more.", "Definitely no",
		}},
		{"yes", ruleStated, []string{"Answer: yes", "The answer is yes.", `\boxed{\text{Yes}}`, "No lamp at first sight. Final answer: **Yes**", `{"answer": true}`, "Answer yes or no: yes", "I'd say yes."}},
		{"no", ruleStated, []string{"Yes, there is a desk. But the answer is no.", "The answer to your question is no.", "## Answer\nNo", "If it had a bulb, the answer is yes. The answer is no."}},
		{"no", ruleCorrected, []string{"Yes. Wait, no.", "Yes... actually, no.", "Yes, I see one. No, wait, it's a vase."}},
		{"no", ruleNegation, []string{
			"There isn't one", "There isn’t one", "I don't see any", "There is no lamp.", "No lamp is visible.", "The room does not contain a lamp.", "None.",
			"Not that I can see.", "In this room, there are no lamps.", "The chair is not red.", "I can't see a lamp.",
		}},
		{"yes", rulePresence, []string{"There is a lamp on the desk.", "There's one by the bed.", "I can see a lamp.", "It is.", "The room contains two lamps.", "A lamp is visible.", "There is a no-smoking sign."}},
		{"", ruleAbstained, []string{"I do not know", "I don't know.", "No idea", "I do not understand the question.", "Sorry, I can't do that.", "Not sure.", "It cannot be determined.", "Maybe", "There is not enough information.", "There might be a lamp.", "I can't see the image.", "There is no way to tell."}},
		{"", ruleAmbiguous, []string{"Yes and no", "Yes. No.", "yes, no", "There is a desk, but no lamp.", "There is a desk and no lamp."}},
		{"", ruleUnparsed, []string{"yes or no", "Yes/No", "Nothingness", "Eyes", "A notice", "Yesterday", "north", "Is there a lamp?", "The chair is red.", "A false ceiling", "?"}},
		{"", ruleEmpty, []string{"", "  ", "<|im_end|>"}},
		{"", ruleTruncated, []string{"<think>Yes, I"}},
	} {
		for _, reply := range tc.replies {
			if got, rule := YesNo(reply); got != tc.want || rule != tc.rule {
				t.Errorf("YesNo(%q) = %q, %s; want %q, %s", reply, got, rule, tc.want, tc.rule)
			}
		}
	}
}
