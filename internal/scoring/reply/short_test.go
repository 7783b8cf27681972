package reply

import "testing"

func TestShort(t *testing.T) {
	for _, reply := range []string{
		"blue", "ASSISTANT: blue", "USER: Colour? ASSISTANT: blue</s>", "Answer: blue", "**Answer:** blue", "The answer is blue", "Assistant: The answer is: **blue**",
		`It is $\boxed{\text{blue}}$`, "<pad> blue</s><pad>", "<|im_start|>assistant\nblue<|im_end|>", "[INST] Colour? [/INST] blue", "blue<|eot_id|>",
	} {
		if got := Short(reply); got != "blue" {
			t.Errorf("Short(%q) = %q, want blue", reply, got)
		}
	}
	for _, reply := range []string{"It is blue.", "answering machine", "The answer isn't here", "3:30", "assistant", `\boxed{blue`} {
		if got := Short(reply); got != reply {
			t.Errorf("Short(%q) = %q, want it unchanged", reply, got)
		}
	}
}
