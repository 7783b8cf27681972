package reply

import "strings"

// A markKind is what a special token, tag or label does to the text around it.
type markKind uint8

const (
	noMark       markKind = iota
	opensThought          // what follows is thinking
	endsThought           // what came before was thinking
	otherSpeaks           // the user's or the system's turn begins
	modelSpeaks           // the model's turn begins
	endsTurn
	padding // means nothing
)

// chatMarks are the tokens of chat templates, in lower case. Any other <|token|> is padding.
var chatMarks = map[markKind][]string{
	opensThought: {
		"[think]", "◁think▷", "<|begin_of_thought|>", "<|start_thinking|>", "<|inner_prefix|>", "<|channel>thought", "<unused94>",
		"<|channel|>analysis", "<|channel|>commentary",
	},
	endsThought: {
		"[/think]", "◁/think▷", "<|end_of_thought|>", "<|end_thinking|>", "<|inner_suffix|>", "<channel|>", "<unused95>",
		"<|channel|>final", "<|channel|>final <|constrain|>json", "<|channel|>final json", "[begin final response]",
	},
	otherSpeaks: {
		"<|im_start|>user", "<|im_start|>system", "<|user|>", "<|system|>", "[inst]", "[system_prompt]", "<start_of_turn>user",
		"<|turn>user", "<|turn>system", "<|start_header_id|>user", "<|start_header_id|>system", "<|header_start|>user",
		"<|header_start|>system", "<|start|>user", "<|start|>system", "<|start|>developer", "<|user_token|>", "<|system_token|>",
		"<|im_user|>", "<|im_system|>", "<seed:bos>user", "<|start_of_role|>user", "<|start_of_role|>system", "<|observation|>",
	},
	modelSpeaks: {
		"<|im_start|>assistant", "<|assistant|>", "[/inst]", "<start_of_turn>model", "<|turn>model", "<|start_header_id|>assistant",
		"<|header_start|>assistant", "<|start|>assistant", "<|chatbot_token|>", "<|im_assistant|>assistant", "<seed:bos>assistant",
		"<|start_of_role|>assistant",
	},
	endsTurn: {
		"</s>", "<eos>", "<|im_end|>", "<|endoftext|>", "<|end_of_text|>", "<|eot_id|>", "<|eom_id|>", "<|eot|>", "<|end|>", "<|return|>",
		"<end_of_turn>", "<turn|>", "<|end▁of▁sentence|>", "<|end_of_sentence|>", "<|end_of_turn|>", "<|end_of_turn_token|>", "<seed:eos>",
		"<end_of_utterance>", "<|endofturn|>", "<|endofchunk|>", "<|eos|>", "[eos]", "[|endofturn|]", "<eoa>", "[end final response]",
	},
	padding: {"<s>", "<bos>", "<pad>", "[pad]", "<unk>", "[gmask]", "<sop>", "<|end|><|start|>assistant"}, // the last parts gpt-oss's channels
}

// thinkingTags are the names of the elements that models think in.
var thinkingTags = [...]string{
	"think", "thinking", "thought", "thoughts", "reason", "reasoning", "analysis", "scratchpad", "reflection", "seed:think", "mm:think",
}

// answerTags are the marks around a final answer, outermost first.
var answerTags = [...][2]string{
	{"<|begin_of_solution|>", "<|end_of_solution|>"}, {"<|start_response|>", "<|end_response|>"}, {"<response>", "</response>"},
	{"<output>", "</output>"}, {"<solution>", "</solution>"}, {"<conclusion>", "</conclusion>"}, {"<final>", "</final>"},
	{"<final_answer>", "</final_answer>"}, {"<answer>", "</answer>"}, {"[answer]", "[/answer]"}, {"<|begin_of_box|>", "<|end_of_box|>"},
}

// markKinds holds every token and tag. Answer tags are noMark: they stay until the turn is found.
var markKinds = func() map[string]markKind {
	kinds := map[string]markKind{}
	for kind, marks := range chatMarks {
		for _, mark := range marks {
			kinds[mark] = kind
		}
	}
	for _, name := range thinkingTags {
		kinds["<"+name+">"], kinds["</"+name+">"] = opensThought, endsThought
	}
	for _, tag := range answerTags {
		kinds[tag[0]], kinds[tag[1]] = noMark, noMark
	}
	return kinds
}()

const longestMark = 40

// gluedFinal is how gpt-oss's thinking ends once its special tokens are dropped.
const gluedFinal = "assistantfinal"

// markAt returns the longest token or tag that lower-case text starts with, and its length.
func markAt(lower string) (markKind, int) {
	switch {
	case strings.HasPrefix(lower, gluedFinal):
		return endsThought, len(gluedFinal)
	case lower[0] != '<' && lower[0] != '[' && !strings.HasPrefix(lower, "◁"):
		return noMark, 0
	}
	lower = lower[:min(len(lower), longestMark)]
	for n := len(lower); n > 2; n-- {
		if kind, ok := markKinds[lower[:n]]; ok {
			return kind, n
		}
	}
	if end := strings.Index(lower, "|>"); end > 2 && lower[:2] == "<|" && !strings.ContainsAny(lower[2:end], " \n<") {
		return padding, end + 2
	}
	return noMark, 0
}

// gluedChannel reads the name of the channel that gpt-oss's reply opens with, as in "analysisWe need to".
func gluedChannel(text string) (markKind, int) {
	for name, kind := range map[string]markKind{"analysis": opensThought, "final": padding} {
		if rest, ok := strings.CutPrefix(text, name); ok && rest != "" && 'A' <= rest[0] && rest[0] <= 'Z' {
			return kind, len(name)
		}
	}
	return noMark, 0
}

// insideAnswerTags returns the content of the last answer tags. Either tag of a pair may be missing.
func insideAnswerTags(text string) string {
	if !strings.ContainsAny(text, "<[") {
		return text
	}
	lower, from, to := lowerASCII(text), 0, len(text)
	for _, tag := range answerTags {
		if i := strings.LastIndex(lower[from:to], tag[0]); i >= 0 {
			from += i + len(tag[0])
		}
		if i := strings.Index(lower[from:to], tag[1]); i >= 0 {
			to = from + i
		}
	}
	return text[from:to]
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
