package reply

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const askedColour = "What colour is the sofa?"

// wrappedBlue holds replies whose answer is "blue", by the wrapper that must be reported.
var wrappedBlue = map[Wrappers][]string{
	Thinking: {
		"<think>red</think>\n\nblue", "User: red?\nQuestion: is it?\n</think>blue", "<seed:think>red</seed:think>blue",
		"<|channel>thought\nred<channel|>blue<turn|>", "analysisIt may be red.assistantfinalblue", "It may be red.assistantfinalblue",
		"<|channel|>analysis<|message|>red<|end|><|start|>assistant<|channel|>final<|message|>blue<|return|>",
		"red<|end|><|start|>assistant<|channel|>final<|message|>blue", "[THINK]red[/THINK]blue</s>", "◁think▷red◁/think▷blue",
		"<|START_THINKING|>red<|END_THINKING|><|START_RESPONSE|>blue<|END_RESPONSE|><|END_OF_TURN_TOKEN|>",
		`<think>\boxed{red} {"answer": "red"}<|im_end|></think>blue`, "<think>red</think>blue</think>", "<think>\n\n</think>\n\nblue",
	},
	ChatMarkers: {
		"blue<|im_end|>", "<s> blue</s><pad>", "blue<｜end▁of▁sentence｜>", "ASSISTANT: blue", "assistant\nblue", "blue<|some_new_token|>",
		"<|start_header_id|>assistant<|end_header_id|>\n\nblue<|eot_id|>", "[INST] Colour? [/INST] blue", "Colour? ASSISTANT: blue",
		"system\nBe brief.\nuser\nColour?\nassistant\nblue", "A chat between a user and an assistant. USER: Colour? ASSISTANT: blue",
		"USER: A bed? ASSISTANT: no USER: " + askedColour + " ASSISTANT: blue USER: The rug? ASSISTANT: red",
		"Question: " + askedColour + " Answer: blue", "<|im_start|>user\nUse <think> tags.<|im_end|>\n<|im_start|>assistant\nblue",
	},
	RunOn: {
		"blue\n\nQuestion: And the bed?\nAnswer: red", "blue Question: And the bed? Answer: red", "blue\nQ2: And the bed?\nA: red",
		"blue\n### Human: And the bed?\n### Assistant: red", "blue\nUSER: And the bed?\nASSISTANT: <think>hm</think>red",
		"blue<|im_end|>\n<|im_start|>user\nAnd the bed?<|im_end|>\n<|im_start|>assistant\nhm</think>red", "blue\nWhat is on the bed?\nred",
		"blue\n\n**Question:** " + askedColour + "\n**Answer:** red", "<answer>blue</answer>\nQuestion: The bed?\n<answer>red</answer>",
		"blue<|endoftext|>Write a poem.", "blue\nuser\nAnd the bed?\nassistant\nred",
	},
	AnswerTags: {"<answer>blue</answer>", "The answer is <|begin_of_box|>blue<|end_of_box|>.", "<CONCLUSION> blue </CONCLUSION>"},
	JSON: {
		`{"answer": "blue"}`, `{"reasoning": "Not red. Question: why?", "Final Answer": "blue"}`, `{'answer': 'blue'}`, `{"colour": "blue"}`,
		`["blue"]`, `[{"answer": ["blue"]}]`, `{"answer": "blue", "why": "it lo`, "Here it is:\n```json\n{\n \"answer\": \"blue\"\n}\n```",
	},
	Box:       {`\boxed{blue}`, `Not \boxed{red} but $\boxed{\text{blue}}$.`, `\[ \boxed{\textbf{blue}} \]`},
	Markup:    {"**blue**", "_blue_", "`blue`", "```\nblue\n```", "```text\nblue", "## blue", "- blue", `$\text{blue}$`, "“blue”"},
	FullWidth: {"ｂｌｕｅ", "𝐛𝐥𝐮𝐞", "\u200bblue"},
}

func TestUnwrap(t *testing.T) {
	for kind, replies := range wrappedBlue {
		for _, reply := range replies {
			if u := Unwrap(reply, askedColour); u.Text != "blue" || u.Removed&kind == 0 || u.Unfinished {
				t.Errorf("Unwrap(%q) = %q without %v; want blue without %v", reply, u.Text, u.Removed.Names(), kind.Names())
			}
		}
	}
}

func TestUnwrapLeavesOrdinaryTextAlone(t *testing.T) {
	for _, reply := range []string{
		" Brown. \n", "2 m²", "3 < 4", "<OBJ012>", "[0.1, 2, 3]", `{"bbox": [1, 2]}`, "- 3", "**Sofa** and **bed**", "analysis", "final exam",
		"a sound system\nand a bed", "Printer\nModel: X200", "The user: a child", "It costs $5 or $6", "*", "- bed\n- sofa",
		"Let me think.\nQuestion: " + askedColour + "\nIt is blue.", "Let us break it down:\nQuestion: which colour?\nBlue.",
		"I will go by steps.\n1. **Question:** which colour?\n2. Blue.", "Hmm.\nWhat do I see? A blue sofa.",
		"Q: Is there a sofa? A: Yes.\nQ: Is it red? A: No.\nFinal answer: blue",
	} {
		if u := Unwrap(reply, askedColour); u != (Unwrapped{Text: reply}) {
			t.Errorf("Unwrap(%q) = %+v", reply, u)
		}
	}
}

func TestAnUnfinishedThoughtIsNoAnswer(t *testing.T) {
	for _, reply := range []string{
		"<think>Answer: blue", "<think>blue<|im_end|>", `<think>\boxed{blue}`, "<|channel>thought\nblue", "analysisIt is blue.",
		"<|channel|>analysis<|message|>blue<|end|>", "[THINK]blue", `{"answer": "<think>blue"}`, "<|START_THINKING|>blue",
	} {
		if u := Unwrap(reply, askedColour); u.Text != "" || !u.Unfinished {
			t.Errorf("Unwrap(%q) = %+v", reply, u)
		}
	}
}

func TestAnAnswerToAnInventedQuestionIsNone(t *testing.T) {
	if u := Unwrap("\n\nQuestion: What colour is the bed?\nAnswer: blue", askedColour); u.Text != "" {
		t.Errorf("read as %q", u.Text)
	}
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"It is **dark** *blue*.": "It is dark blue.", "Answer: `blue`": "blue", "trash_can_lid": "trash_can_lid", "2 * 3 * 4": "2 * 3 * 4",
	} {
		if got := Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, replies := range wrappedBlue {
		for _, reply := range replies {
			f.Add(reply)
		}
	}
	choices := []string{"blue", "red"}
	f.Fuzz(func(t *testing.T, reply string) {
		u := Unwrap(reply, askedColour)
		switch {
		case u.Unfinished && u.Text != "":
			t.Errorf("an unfinished thought gave %q", u.Text)
		case u.Removed == 0 && u.Text != reply:
			t.Errorf("%q came back, with no wrapper reported", u.Text)
		case utf8.ValidString(reply) && !utf8.ValidString(u.Text):
			t.Errorf("a character was split in %q", u.Text)
		}
		if !strings.ContainsAny(reply, "<[{◁") && !strings.Contains(lowerASCII(reply), gluedFinal) && narrow(reply) == reply {
			if got := Unwrap("<think>"+reply+"</think>blue", askedColour); got.Text != "blue" {
				t.Errorf("thinking changed the answer to %q", got.Text)
			}
		}
		Plain(u.Text)
		if answer, rule := YesNo(u.Text); rule == "" || !slices.Contains([]string{"yes", "no", ""}, answer) {
			t.Errorf("YesNo gave %q by rule %q", answer, rule)
		}
		if at, rule := Choice(u.Text, choices); rule == "" || at < -1 || at >= len(choices) {
			t.Errorf("Choice gave %d by rule %q", at, rule)
		}
	})
}

func BenchmarkUnwrap(b *testing.B) {
	for name, reply := range map[string]string{
		"plain":   "on the brown table",
		"wrapped": "<think>" + strings.Repeat("The sofa may be red. ", 50) + "</think>**blue**<|im_end|>",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Unwrap(reply, askedColour)
			}
		})
	}
}
