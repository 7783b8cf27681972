package reply

import "strings"

// thinkingTags are the opening and closing marks that models put around their reasoning.
var thinkingTags = [...][2]string{
	{"<think>", "</think>"}, {"<thinking>", "</thinking>"}, {"<thought>", "</thought>"},
	{"<reasoning>", "</reasoning>"}, {"<reason>", "</reason>"}, {"<seed:think>", "</seed:think>"},
	{"[think]", "[/think]"}, {"◁think▷", "◁/think▷"}, {"<|begin_of_thought|>", "<|end_of_thought|>"},
	{"<|channel|>analysis<|message|>", "<|channel|>final<|message|>"},
}

// answerTags are the marks around a final answer, outermost first.
var answerTags = [...][2]string{
	{"<|begin_of_solution|>", "<|end_of_solution|>"}, {"<conclusion>", "</conclusion>"},
	{"<final_answer>", "</final_answer>"}, {"<answer>", "</answer>"}, {"<|begin_of_box|>", "<|end_of_box|>"},
}

// Final returns the final answer of a reply: what follows the last closed thinking block, and
// within that the content of the last answer tags. Thinking that is never closed makes the reply
// truncated, with no answer. A reply without such tags comes back byte for byte.
func Final(reply string) (text string, truncated bool) {
	if !strings.ContainsAny(reply, "<[") && !strings.Contains(reply, "◁") {
		return reply, false
	}
	lower := lowerASCII(reply)
	from, to, truncated := outsideThinking(lower)
	if truncated {
		return "", true
	}
	for _, tag := range answerTags {
		if i := strings.LastIndex(lower[from:to], tag[0]); i >= 0 {
			from += i + len(tag[0])
		}
		if i := strings.Index(lower[from:to], tag[1]); i >= 0 {
			to = from + i
		}
	}
	if to-from == len(reply) {
		return reply, false
	}
	return strings.TrimSpace(reply[from:to]), false
}

// outsideThinking returns the byte range that follows all thinking or, where nothing follows,
// the range before it.
func outsideThinking(lower string) (from, to int, truncated bool) {
	for _, tag := range thinkingTags {
		if i := strings.LastIndex(lower, tag[1]); i >= 0 {
			from = max(from, i+len(tag[1]))
		}
	}
	first := len(lower)
	for _, tag := range thinkingTags {
		if strings.Contains(lower[from:], tag[0]) {
			return 0, 0, true
		}
		if i := strings.Index(lower, tag[0]); i >= 0 {
			first = min(first, i)
		}
	}
	if first < from && strings.TrimSpace(lower[from:]) == "" {
		return 0, first, false
	}
	return from, len(lower), false
}

// lowerASCII lowers the case of A to Z only, so that byte offsets stay valid.
func lowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}
