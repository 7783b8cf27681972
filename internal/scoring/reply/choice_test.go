package reply

import (
	"strings"
	"testing"
)

var furniture = []string{"desk", "lamp", "sofa", "trash can"}

func TestChoice(t *testing.T) {
	for _, tc := range []struct {
		want    int
		rule    string
		replies []string
	}{
		{1, ruleLetter, []string{"B", "b", "B.", "(b)", "(B)", "[B]", "**B**", " B\n", "B)", "Option B", "`B`", "$B$", "B</s>", "ASSISTANT: B", "<think>A?</think>B", "<answer>B</answer>", "（B）"}},
		{1, ruleOption, []string{"lamp", "Lamp.", "a lamp", "A lamp", "The lamp", "**lamp**", `"lamp"`, "LAMP!"}},
		{3, ruleStated, []string{"Answer: **D**", "**Answer:** D", "**Answer**: (D)", "### Answer\nD", `\boxed{D}`, `So $\boxed{\text{D}}$.`, `{"answer": "D"}`, "Final answer: D. trash can", "answer: d"}},
		{1, ruleStated, []string{
			"The answer is B. Note that A is a table.", "The answer is a lamp", "The answer is a lamp, since it gives light.", "The answer is: B",
			"The correct answer is **B) lamp**.", "The correct option is B.", "I choose B.", "I'll go with (B).", "The answer is most likely B.",
			"The answer is A. Wait, that holds no bulb. The answer is B.", "The answer is not A. The answer is B.", "B is correct.",
			"A is wrong, so B is the correct answer.", "Option B is correct because it shines.", "The answer is B, not A.",
			"The answer is B. If it were flat, the answer would be A.", "A. desk\nB. lamp\nC. sofa\nD. trash can\nAnswer: B",
			"The answer is B because a desk is dark.", "The answer is:\n\n**B. lamp**", "The answer to your question is B.",
			"The answer is B. A desk gives no light.", "Answer: B\nA wrong answer is C.", "The answer is option B.",
			"Answer: I think B", "Answer - B", "The answer is B in this case.", "If I had to guess, the answer is B.", "The answer is B (lamp).",
		}},
		{2, ruleLeading, []string{"C because I computed", "C) sofa", "C. sofa", "C: sofa", "(c) sofa", "C - sofa", "C sofa", "C. It is soft.", "C\n\nA desk is hard.", "**C. sofa**\n\nPeople sit on it.", "Sofa, because it is soft.", "C, not A", "Assistant: C. sofa"}},
		{0, ruleLeading, []string{"A because it is flat", "A. desk", "A) It is flat.", "A\nB. lamp is too small"}},
		{0, ruleStated, []string{"Answer: A. desk\n\nB. lamp: too small", "A is the best choice."}},
		{1, ruleCorrected, []string{"A. Wait, actually B.", "The answer is A. Sorry, I meant B.", "The answer is C. Hmm, wait, it's the lamp."}},
		{1, ruleClosing, []string{"It glows.\n\nB", "It glows. B", "It glows.\n**B. lamp**", "Not A, so B.", "I think it's B.", "That leaves B.", "A. desk\nB. lamp\nC. sofa\n\nB"}},
		{1, ruleMention, []string{"A lamp stands by the bed.", "It is the lamp, not the desk.", "Not the sofa but the lamp.", "I favour (B) here.", "Is it the desk? I see a lamp there."}},
		{-1, ruleAmbiguous, []string{"A or B", "A, B, C, D", "A/B", "The answer is A and C.", "A. desk\nB. lamp\nC. sofa\nD. trash can", "(A) desk (B) lamp (C) sofa (D) trash can", "desk\nlamp\nsofa", "desk or lamp", "I see a desk and a lamp.", "desk, lamp, sofa", "The answer is A. No wait, it is not A.", "The answer is A. But that is wrong.", "Option A is a desk. Option B is a lamp.", "A. desk\n- flat\nB. lamp\n- bright"}},
		{-1, ruleConflict, []string{"A. lamp", "B) sofa", "The answer is C (desk).", "Answer: A. lamp"}},
		{-1, ruleOutOfRange, []string{"E", "(f)", "The answer is E.", "E. piano"}},
		{-1, ruleAbstained, []string{"I don't know.", "I cannot tell if it is a lamp. It is hard to say.", "Maybe the lamp."}},
		{-1, ruleUnparsed, []string{"not A", "The answer is not A.", "A is wrong.", "A piano", "It is not the lamp.", "The answer is a piano.", "e.g. something", "Lampshade", "B cells make antibodies.", "I like it.", "...", "B?", "A. Incorrect."}},
		{-1, ruleEmpty, []string{"", " \n", "</s>", "<think>B</think>"}},
		{-1, ruleTruncated, []string{"<think>The answer is B"}},
	} {
		for _, reply := range tc.replies {
			if got, rule := Choice(reply, furniture); got != tc.want || rule != tc.rule {
				t.Errorf("Choice(%q) = %d, %s; want %d, %s", reply, got, rule, tc.want, tc.rule)
			}
		}
	}
}

func TestChoiceAmongAwkwardOptions(t *testing.T) {
	for _, tc := range []struct {
		options, reply string
		want           int
	}{
		{"B|A", "A", 0}, {"B|A", "The answer is A.", 0}, {"X|Y", "Y", 1}, {"X|Y", "Answer: Y", 1}, {"b|a", "a", 1}, {"B|A", "A. B", 0},
		{"3|2|1", "1", 2}, {"3|2|1", "two", 1}, {"3|2|1", "There are 2 chairs.", 1}, {"3|2|1", "The one by the door.", -1}, {"3|2|1", "12", -1},
		{"1.5|15", "1.5", 0}, {"5|-5", "-5", 1}, {"5|-5", "The answer is -5.", 1}, {"5|-5", "It reads -5 today", 1}, {"1|1,000", "It holds 1,000 books", 1},
		{"None|NA|two", "None", 0}, {"None|NA|two", "NA", 1}, {"None|NA|two", "Answer: none", 0},
		{"chair|office chair", "office chair", 1}, {"chair|office chair", "I see an office chair.", 1}, {"chair|office chair", "I see a chair.", 0},
		{"red|red and blue", "The answer is red and blue.", 1}, {"red|red, blue", "Answer: red, blue", 1},
		{"Dear Sam,|dear Sam,", "dear Sam,", 1}, {"Dear Sam,|dear Sam,", "DEAR SAM", -1}, {"Dear Sam,|dear Sam,", "B. dear Sam,", 1},
		{"Dear Sam,|dear Sam,", "A. dear Sam,", -1}, {"Stop.|Stop!", "Stop!", 1}, {"<|>|=", ">", 1},
		{"same|same", "same", -1}, {"same|same", "B. same", 1}, {"B. F. Lane|Ann Roe", "B. F. Lane", 0}, {"T cells|B cells|A cell", "A cell", 2},
		{"sample B|sample A", "The answer is sample A.", 1}, {"yes|no", "There is no lamp.", 1}, {"true|false", "Yes, it is.", 0},
		{"yes|no", "I have no idea.", -1}, {"left|cannot be determined", "It cannot be determined from here.", 1}, {"<think>|b", "<think>", 0},
		{"chair|chair leg", "A. chair leg", -1}, {`Up|"Up"`, `B. "Up"`, 1}, {`Up|"Up"`, `The answer is **B. "Up"**`, 1}, {`Up|"Up"`, "B. Up", -1},
		{"desk|lamp", "The desk is flat. The lamp glows. So the lamp gives the light.", 1}, {"desk|lamp", "B. Or maybe A.", -1},
		{"desk|lamp", "I don't see any image of a lamp.", -1},
	} {
		if got, rule := Choice(tc.reply, strings.Split(tc.options, "|")); got != tc.want {
			t.Errorf("Choice(%q) among %s = %d, %s; want %d", tc.reply, tc.options, got, rule, tc.want)
		}
	}
}

// cutFrom reports whether part is a run of whole. It may have gaps only where whole could hold a special token.
func cutFrom(whole, part string) (found bool) {
	if !strings.ContainsAny(whole, "<[") {
		return strings.Contains(whole, part)
	}
	for i := range len(part) {
		if _, whole, found = strings.Cut(whole, part[i:i+1]); !found {
			return false
		}
	}
	return true
}

func FuzzExtract(f *testing.F) {
	for _, seed := range []string{"Answer: **B**", "<think>a</think><answer>No</answer>", `\boxed{\text{x}}`, "A. x\nB. y", "Yes, it's twenty-one", "so is correct K", "Ｂ", "\u3000", "la<s>mp", "\xff", "No. There isn't a lamp on it"} {
		f.Add(seed, "x|y|a z")
	}
	f.Fuzz(func(t *testing.T, reply, list string) {
		choices := strings.Split(list, "|")
		if i, rule := Choice(reply, choices); i < -1 || i >= len(choices) || rule == "" {
			t.Errorf("Choice = %d, %q", i, rule)
		}
		if answer, rule := YesNo(reply); answer != polarity(answer) || rule == "" {
			t.Errorf("YesNo = %q, %q", answer, rule)
		}
		if text, truncated := Final(reply); text != reply && !cutFrom(narrow(reply), text) || truncated && text != "" {
			t.Errorf("Final = %q, %v", text, truncated)
		}
		// The more a question takes for granted, the more replies reject it.
		if Refuses(reply, Existence) && !Refuses(reply, YesOrNo) || Refuses(reply, YesOrNo) && !Refuses(reply, Something) {
			t.Error("Refuses is out of order")
		}
		if short := Short(reply); len(short) > len(reply) {
			t.Errorf("Short = %q", short)
		}
		if fast, slow := Normalize(reply), normalizeAny(reply); fast != slow {
			t.Errorf("Normalize = %q, but %q without the fast path", fast, slow)
		}
	})
}

// BenchmarkLongReply shows that the speed in bytes does not fall as replies grow.
func BenchmarkLongReply(b *testing.B) {
	for name, repeats := range map[string]int{"short": 20, "long": 2000} {
		reply := strings.Repeat("So the answer is not plain, and it is a long way to the desk. ", repeats)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(reply)))
			for b.Loop() {
				Choice(reply, furniture)
				YesNo(reply)
			}
		})
	}
}
