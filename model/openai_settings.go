package model

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// concessions is the set of changes that a server has forced on the requests.
type concessions uint32

const (
	noTemperature concessions = 1 << iota
	newLimitName
	noLimit
)

var (
	namesLimit = regexp.MustCompile(`max_(completion_)?tokens`)
	// unknownField tells a field that a server does not take from one whose value is too large.
	unknownField = regexp.MustCompile(`unsupported|not (be )?(support|permit|allow)|unknown|unrecogni[sz]ed|unexpected|deprecated|extra_forbidden|instead`)
)

// request returns what is sent for a conversation.
func (c concessions) request(m *openAI, messages []chatMessage, limit int) *chatRequest {
	r := &chatRequest{Model: m.name, Messages: messages}
	if c&noTemperature == 0 {
		r.Temperature = &m.Temperature
	}
	switch {
	case c&noLimit != 0:
	case c&newLimitName != 0:
		r.MaxCompletionTokens = limit
	default:
		r.MaxTokens = limit
	}
	return r
}

// concessionFor returns the change to a request that its rejection seems to ask for, or 0. An error
// may only be quoting the request, so the change is kept only once it has brought an answer.
func concessionFor(sent *chatRequest, e *rawReply) concessions {
	if e.status != http.StatusBadRequest && e.status != http.StatusUnprocessableEntity {
		return 0
	}
	words := strings.ToLower(gjson.GetBytes(e.body, "error.param").Str + " " + errorText(e.body))
	limit := namesLimit.MatchString(words) && unknownField.MatchString(words)
	switch {
	case limit && sent.MaxTokens > 0:
		return newLimitName
	case sent.Temperature != nil && strings.Contains(words, "temperature"):
		return noTemperature
	case limit && sent.MaxCompletionTokens > 0:
		return noLimit
	}
	return 0
}

// keep makes the concessions hold for later requests, and warns of those that can change an answer.
func (m *openAI) keep(c concessions) {
	m.conceded.Or(uint32(c))
	if c&noTemperature != 0 {
		m.warnOnce("temperature", "the server rejects temperature %g, so it is left out and the model samples at the server's default; "+
			`its answers can differ from run to run, and each records this under "adjusted"`, m.Temperature)
	}
	if c&noLimit != 0 {
		m.warnOnce("limit", `the server rejects a token limit, so it is left out; each answer records this under "adjusted"`)
	}
}

// notes lists the concessions for an answer's record.
func (c concessions) notes() (notes []string) {
	if c&noTemperature != 0 {
		notes = append(notes, "temperature left out")
	}
	if c&noLimit != 0 {
		notes = append(notes, "max_tokens left out")
	} else if c&newLimitName != 0 {
		notes = append(notes, "max_tokens sent as max_completion_tokens")
	}
	return notes
}
