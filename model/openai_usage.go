package model

import (
	"fmt"
	"regexp"

	"github.com/tidwall/gjson"
)

// tokenPiece matches what tokenizers cut text into before they look it up: a word with the mark before
// it, a number, or a run of marks. Each takes at least one token.
var tokenPiece = regexp.MustCompile(`[^\s\pL\pN]?[\pL\pM]+|\pN+|[^\s\pL\pN]+`)

// noteCutPrompt returns a note for the answer's record, and warns, if the reply's usage shows that the server
// read only part of the prompt. Ollama drops the start of what exceeds its context, and answers as usual.
func (m *openAI) noteCutPrompt(r *Request, body []byte) []string {
	usage := gjson.GetBytes(body, "usage")
	read := int(usage.Get("prompt_tokens").Int())
	if cached := int(usage.Get("prompt_tokens_details.cached_tokens").Int()); cached > read {
		read += cached // this server counts the two apart
	}
	text := r.Prompt
	for _, turn := range r.History {
		text += "\n" + turn.Question + "\n" + turn.Answer
	}
	if !tooFewTokens(read, text) {
		return nil
	}
	m.warnOnce("prompt", "the server counted only %d tokens in the %d-byte prompt of %s, so it probably dropped the start, where the scene is; "+
		"enlarge its context (for Ollama, OLLAMA_CONTEXT_LENGTH) or lower Choices.GraphSize, and write to a new file; "+
		`such answers are marked under "adjusted"`, read, len(text), r.ID)
	return []string{fmt.Sprintf("prompt probably cut to %d tokens", read)}
}

// tooFewTokens reports whether text cannot fit in that many tokens. Some gateways only estimate the count
// from the length, so it must also be too low for that, or lie at a size that a context is given.
func tooFewTokens(tokens int, text string) bool {
	const (
		shortestCut   = 1000 // bytes; no context is smaller
		bytesPerToken = 6    // an estimate takes 4
		slack         = 8    // tokens that a server keeps from the start, or saves for the reply
	)
	if tokens <= 0 || len(text) < shortestCut {
		return false
	}
	near := func(unit int) bool { return (tokens+slack)%unit <= 2*slack }
	if tokens*bytesPerToken >= len(text) && !near(1024) && !near(1000) {
		return false
	}
	return tokens < len(tokenPiece.FindAllStringIndex(text, -1))*9/10
}
