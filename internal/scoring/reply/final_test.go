package reply

import "testing"

func TestFinal(t *testing.T) {
	for _, tc := range []struct {
		reply, want string
		truncated   bool
	}{
		{" Brown. \n", " Brown. \n", false},
		{" a < b [1] ", " a < b [1] ", false},
		{"<think>red?</think>\n\nblue", "blue", false},
		{"<THINKING>İ</THINKING>blue", "blue", false},
		{"red?</think>blue", "blue", false},
		{"[THINK]red[/THINK]blue", "blue", false},
		{"◁think▷red◁/think▷blue", "blue", false},
		{"<|channel|>analysis<|message|>red<|end|><|channel|>final<|message|>blue", "blue", false},
		{"<think><answer>red</answer></think>It is <answer> blue </answer>.", "blue", false},
		{"<answer>red</answer><answer>blue</answer>", "blue", false},
		{"<answer>blue", "blue", false},
		{"blue<think>was it?</think>", "blue", false},
		{"<think>red</think>", "", false},
		{"<think>red", "", true},
		{"<think>red</think>blue<think>or", "", true},
	} {
		if got, truncated := Final(tc.reply); got != tc.want || truncated != tc.truncated {
			t.Errorf("Final(%q) = %q, %v; want %q, %v", tc.reply, got, truncated, tc.want, tc.truncated)
		}
	}
}
