package record

import "strings"

// letters is the most choices that a probe may have.
const letters = 26

// Prompt returns the probe as one text: its context, its question, and its choices, lettered from A
// and followed by the instruction to answer with a letter. For a plain question it is the question.
func (p *Probe) Prompt() string {
	if p.Context == "" && len(p.Choices) == 0 {
		return p.Question
	}
	var out strings.Builder
	if p.Context != "" {
		out.WriteString(p.Context + "\n")
	}
	out.WriteString(p.Question)
	for i, choice := range p.Choices {
		out.WriteString("\n" + string(rune('A'+i)) + ". " + choice)
	}
	if len(p.Choices) > 0 {
		out.WriteString("\nAnswer with the letter of the right option.")
	}
	return out.String()
}
